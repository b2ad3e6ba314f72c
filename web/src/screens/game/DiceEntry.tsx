// Entering a real turn: die by die, or as its result.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { allowedMoves, type DieView, viewRoll } from "../../library";
import { Button } from "../../parts/Button";
import { DiceRow, spaced } from "../../parts/Die";
import { Segments, Stepper } from "../../parts/fields";
import { Icon } from "../../parts/Icon";
import { Keypad } from "../../parts/Keypad";
import { Sheet } from "../../parts/Sheet";
import type { Controls } from "./steps";

const WAYS = [
  ["dice", "Dice"],
  ["result", "Result"],
] as const;
const RESULTS = Array.from({ length: 10 }, (_, brains) => brains);

export const entryWay = signal<"dice" | "result">("dice");

/** The part of a roll that has been entered since the record was as it is. */
interface Partly {
  record: string;
  action: string;
  dice: string[];
}

function Result({ game, onStep }: Controls): VNode {
  const [larger, setLarger] = useState<number>();
  const bank = (brains: number): string => `bank ${brains}`;
  const allowed = allowedMoves(game.stored.record, ["bust", ...RESULTS.map(bank)]);
  const enter = (text: string): void => {
    setLarger(undefined);
    onStep({ kind: "written", text });
  };
  return (
    <fieldset class="results" aria-label="Brains banked">
      {RESULTS.map((brains) => (
        <Button
          key={brains}
          look="key"
          label={`Bank ${brains}`}
          shortcut={String(brains)}
          isAllowed={allowed.includes(bank(brains))}
          onPress={() => enter(bank(brains))}
        >
          {brains}
        </Button>
      ))}
      <Button look="key" onPress={() => setLarger(RESULTS.length)}>
        More
      </Button>
      <Button look="key bust" shortcut="x" isAllowed={allowed.includes("bust")} onPress={() => enter("bust")}>
        Bust
      </Button>
      {larger !== undefined && (
        <Sheet title="Brains banked" onClose={() => setLarger(undefined)}>
          <Stepper label="Brains" value={larger} most={999} onChange={setLarger} />
          <Button look="button primary" onPress={() => enter(bank(larger))}>
            Bank
          </Button>
        </Sheet>
      )}
    </fieldset>
  );
}

export function DiceEntry({ game, onStep }: Controls): VNode {
  const { view, stored } = game;
  const ways = view.actions.filter(([action]) => action !== "stop");
  const fresh: Partly = { record: stored.record, action: ways[0]?.[0] ?? "roll", dice: [] };
  const [entered, setEntered] = useState(fresh);
  const partly = entered.record === stored.record ? entered : fresh;
  const roll = viewRoll(stored.record, partly.action, partly.dice.join(" "));
  const finish = (words: string[]): void => {
    setEntered(fresh);
    onStep({ kind: "written", text: words.join(" ") });
  };
  const tap = (die: DieView): void => {
    const dice = [...partly.dice, die.text];
    if (roll.missing === 1 && roll.busFaces.length === 0) finish(dice);
    else setEntered({ ...partly, dice });
  };
  const undo = (): void => {
    if (partly.dice.length > 0) setEntered({ ...partly, dice: partly.dice.slice(0, -1) });
    else onStep({ kind: "rewind", moves: view.undoesTo ?? 0 });
  };
  const chooseWay = (way: "dice" | "result"): void => {
    setEntered(fresh);
    entryWay.value = way;
  };
  const isOnBus = roll.busFaces.length > 0;
  const busFaces = (
    <fieldset class="results bus" aria-label="The bus shows">
      {roll.busFaces.map((face) => (
        <Button key={face} look="key" onPress={() => finish([...partly.dice, `bus:${face}`])}>
          {spaced(face)}
        </Button>
      ))}
    </fieldset>
  );
  const dieByDie = (
    <>
      <div class="row">
        <fieldset class="slots" aria-label="This roll">
          <DiceRow dice={roll.dice} />
          {Array.from({ length: roll.missing }, (_, place) => (
            <span key={place} class="slot" />
          ))}
        </fieldset>
        {ways.some(([action]) => action === "bus") && (
          <Button
            shortcut="b"
            isPressed={isOnBus}
            onPress={() => setEntered({ ...fresh, action: isOnBus ? fresh.action : "bus" })}
          >
            Bus
          </Button>
        )}
        <Button
          look="button stop"
          shortcut="s"
          isAllowed={partly.dice.length === 0 && view.actions.length > ways.length}
          onPress={() => finish(["stop"])}
        >
          Stop
        </Button>
      </div>
      {isOnBus && roll.missing === 0 ? busFaces : <Keypad rows={roll.keypad} onTap={tap} />}
    </>
  );
  return (
    <>
      {entryWay.value === "dice" ? dieByDie : <Result game={game} onStep={onStep} />}
      <div class="row">
        <Segments label="What to enter" value={entryWay.value} choices={WAYS} onChange={chooseWay} />
        <Button
          shortcut="Backspace"
          isAllowed={view.undoesTo !== undefined || partly.dice.length > 0}
          onPress={undo}
        >
          <Icon name="undo" />
          Undo
        </Button>
      </div>
    </>
  );
}
