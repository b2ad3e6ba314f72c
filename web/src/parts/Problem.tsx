import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mayPass, retry } from "../solver/client";
import { Button } from "./Button";

interface Props {
  text?: string;
  /** A way to put it right. */
  children?: ComponentChildren;
}

export function Problem({ text, children }: Props): VNode | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  if (!text) return null;
  return (
    <div ref={box} class="problem" role="alert">
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Why the solver has no answer. It offers to ask again only where that could help. */
export function SolverProblem({ text, children }: Props): VNode {
  return (
    <Problem text={text}>
      {text && mayPass(text) ? <Button onPress={retry}>Try again</Button> : children}
    </Problem>
  );
}

/** Something that has happened, and is no fault. */
export function Notes({ notes }: { notes: (string | undefined)[] }): VNode | null {
  const text = notes.filter(Boolean).join(" ");
  if (!text) return null;
  return (
    <p class="note" role="note">
      {text}
    </p>
  );
}
