// Entering the dice of a question.
import type { VNode } from "preact";
import type { DieView, Query } from "../../library";
import { Button } from "../../parts/Button";
import { Die, nameOf, spaced } from "../../parts/Die";
import { Segments, Stepper } from "../../parts/fields";
import { Keypad } from "../../parts/Keypad";
import type { Asking } from "./Asking";

const WAYS = [
  ["dice", "Dice"],
  ["counts", "Only counts"],
] as const;

function Dice({ query, tray, change }: Asking): VNode {
  const lay = (dice: DieView[]): void => change({ dice: dice.map((die) => die.text) });
  const lying = tray.dice.map(({ die }) => die);
  return (
    <>
      <fieldset class="tray" aria-label="On the table">
        {query.dice.length === 0 && <p>Tap each die on the table</p>}
        {tray.dice.map(({ die, isAllowed }, place) => (
          <Button
            key={`${place} ${die.text}`}
            look="quiet"
            label={`Remove ${nameOf(die)}`}
            isAllowed={isAllowed}
            shortcut={place === lying.length - 1 ? "Backspace" : undefined}
            onPress={() => lay(lying.toSpliced(place, 1))}
          >
            <Die die={die} />
          </Button>
        ))}
      </fieldset>
      <Keypad rows={tray.keypad} onTap={(die) => lay([...lying, die])} />
    </>
  );
}

function Counts({ query, tray, allows, change }: Asking): VNode {
  const count = (label: string, key: "total" | "blasts", allowsMore: boolean): VNode => {
    const value = query[key] ?? 0;
    const set = (number: number): void => {
      if (allows({ [key]: number })) change({ [key]: number });
    };
    return (
      <div class="count">
        <b>{label}</b>
        <Stepper label={label} value={value} most={allowsMore ? Infinity : value} onChange={set} />
      </div>
    );
  };
  const gift = (die: DieView): VNode => {
    const isShown = query.dice.includes(die.text);
    const toggled: Partial<Query> = { dice: isShown ? [] : [die.text] };
    return (
      <Button
        key={die.text}
        look="key"
        label={nameOf(die)}
        isPressed={isShown}
        isAllowed={allows(toggled)}
        onPress={() => change(toggled)}
      >
        <Die die={die} />
        {spaced(die.face ?? "")}
      </Button>
    );
  };
  return (
    <div class="counts">
      {count("Brains", "total", tray.allowsMoreBrains)}
      {count("Shotguns", "blasts", tray.allowsMoreBlasts)}
      {tray.gifts.map(({ die }) => gift(die))}
    </div>
  );
}

export function Tray(asking: Asking): VNode {
  const { query, send } = asking;
  return (
    <>
      {query.isCountsOnly ? <Counts {...asking} /> : <Dice {...asking} />}
      <div class="row">
        <Segments
          label="What to enter"
          value={query.isCountsOnly ? "counts" : "dice"}
          choices={WAYS}
          onChange={(way) => send({ kind: "way-chosen", isCountsOnly: way === "counts" })}
        />
        <Button shortcut="c" onPress={() => send({ kind: "cleared" })}>
          Clear
        </Button>
      </div>
    </>
  );
}
