import type { VNode } from "preact";
import type { DieKey, DieView } from "../library";
import { Button } from "./Button";
import { Die, nameOf, spaced } from "./Die";

/** With no more keys than this there is room for words, and a digit for each. */
const MOST_WIDE_KEYS = 9;

export function Keypad({ rows, onTap }: { rows: DieKey[][]; onTap: (die: DieView) => void }): VNode {
  const keys = rows.flat();
  const isWide = keys.length <= MOST_WIDE_KEYS;
  return (
    <fieldset class={isWide ? "keypad wide" : "keypad"} aria-label="Add a die">
      {keys.map(({ die, isAllowed }, place) => (
        <Button
          key={die.text}
          look="key"
          label={nameOf(die)}
          isAllowed={isAllowed}
          shortcut={place < MOST_WIDE_KEYS ? String(place + 1) : undefined}
          onPress={() => onTap(die)}
        >
          <Die die={die} />
          {isWide && spaced(die.face ?? "")}
        </Button>
      ))}
    </fieldset>
  );
}
