import type { ComponentChildren, VNode } from "preact";
import { retry } from "../solver/client";
import { Button } from "./Button";

export function Problem({ text, children }: { text?: string; children?: ComponentChildren }): VNode | null {
  if (!text) return null;
  return (
    <div class="problem" role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Why the solver has no answer, with a way to ask it again. */
export function SolverProblem({ text }: { text?: string }): VNode {
  return (
    <Problem text={text}>
      <Button onPress={retry}>Try again</Button>
    </Problem>
  );
}
