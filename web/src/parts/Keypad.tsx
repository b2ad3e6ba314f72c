import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { DieKey, DieView } from "../library";
import { Button } from "./Button";
import { Die, nameOf, spaced } from "./Die";

/** With no more keys than this there is room for words, and a digit for each. */
const MOST_WIDE_KEYS = 9;

/** Why the key that was just tapped is grey, or why they all are. */
export const keypadNote = signal<string | undefined>(undefined);

export function Keypad({ rows, onTap }: { rows: DieKey[][]; onTap: (die: DieView) => void }): VNode {
  const keys = rows.flat();
  const isWide = keys.length <= MOST_WIDE_KEYS && keys.every(({ die }) => !die.face?.includes("-"));
  const refusals = keys.map((key) => key.refusal);
  useEffect(() => {
    keypadNote.value = refusals.every(Boolean) ? refusals.at(-1) : undefined;
    return () => {
      keypadNote.value = undefined;
    };
  }, [refusals.join()]);
  const tap = (die: DieView): void => {
    keypadNote.value = undefined;
    onTap(die);
  };
  return (
    <fieldset class={isWide ? "keypad wide" : "keypad"} aria-label="Add a die">
      {keys.map(({ die, isAllowed, refusal }, place) => (
        <Button
          key={die.text}
          look="key"
          label={nameOf(die)}
          isAllowed={isAllowed}
          shortcut={place < MOST_WIDE_KEYS ? String(place + 1) : undefined}
          onPress={() => tap(die)}
          onRefused={() => {
            keypadNote.value = refusal;
          }}
        >
          <Die die={die} />
          {isWide && spaced(die.face ?? "")}
        </Button>
      ))}
    </fieldset>
  );
}
