import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { cancel, progress } from "../solver/client";
import { Button } from "./Button";

/** Work that is over sooner is not worth showing. */
const QUIET_MILLISECONDS = 400;

const WORDS: Record<string, string> = {
  fetching: "Fetching a table, once",
  preparing: "Preparing these rules",
  solving: "Solving this game, once",
  checking: "Checking the solution",
};

function Bar(): VNode {
  const { work = "", done } = progress.value ?? {};
  const words = WORDS[work] ?? "Working it out";
  return (
    <div class="working">
      <div>
        <p role="status">{words}…</p>
        {done === undefined ? (
          <progress key="unknown" aria-label={words} />
        ) : (
          <progress aria-label={words} value={done} />
        )}
      </div>
      <Button onPress={cancel}>Cancel</Button>
    </div>
  );
}

/** The solver's progress, while it is slow. */
export function Working(): VNode | null {
  const isBusy = useComputed(() => progress.value !== undefined).value;
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = isBusy ? setTimeout(() => setSlow(true), QUIET_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isBusy]);
  return isBusy && isSlow ? <Bar /> : null;
}
