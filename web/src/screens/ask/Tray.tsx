// Entering the dice of a question.
import type { VNode } from "preact";
import { addDie, type DieView, type Query, removeDie } from "../../library";
import { Button } from "../../parts/Button";
import { Die, nameOf, spaced } from "../../parts/Die";
import { Segments, SelectField, Stepper } from "../../parts/fields";
import { Keypad } from "../../parts/Keypad";
import type { Asking } from "./Asking";

const WAYS = [
  ["dice", "Dice"],
  ["counts", "Only counts"],
] as const;

function Dice({ settings, query, tray, change }: Asking): VNode {
  return (
    <>
      <fieldset class="tray" aria-label="On the table">
        {query.dice.length === 0 && <p>Tap each die on the table</p>}
        {tray.dice.map(({ die, isAllowed }, place) => (
          <Button
            key={`${place} ${die.text}`}
            look={tray.rescued.includes(place) ? "quiet rescued" : "quiet"}
            label={`Remove ${nameOf(die)}`}
            isAllowed={isAllowed}
            shortcut={place === tray.dice.length - 1 ? "Backspace" : undefined}
            onPress={() => change(removeDie(settings, query, place))}
          >
            <Die die={die} />
          </Button>
        ))}
      </fieldset>
      <Keypad rows={tray.keypad} onTap={(die) => change(addDie(settings, query, die.text))} />
    </>
  );
}

function Rolls({ query, tray, change }: Asking): VNode | null {
  if (tray.mostRolls === undefined) return null;
  const possible = Array.from({ length: tray.mostRolls }, (_, place) => place + 1);
  const numbers = new Set(query.rolls === undefined ? possible : [...possible, query.rolls]);
  return (
    <SelectField
      label="Rolls made this turn"
      value={String(query.rolls ?? "")}
      choices={[["", "Not known"], ...[...numbers].map((rolls) => [`${rolls}`, `${rolls}`] as const)]}
      onChange={(rolls) => change({ rolls: rolls ? Number(rolls) : undefined })}
    />
  );
}

function Counts(asking: Asking): VNode {
  const { query, tray, allows, change } = asking;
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
      <Rolls {...asking} />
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
