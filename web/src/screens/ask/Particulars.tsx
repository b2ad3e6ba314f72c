// What the dice on the table do not show.
import type { VNode } from "preact";
import type { Asked, Query, Reading } from "../../library";
import { Button } from "../../parts/Button";
import { Die } from "../../parts/Die";
import { Segments, SelectField } from "../../parts/fields";
import type { Asking } from "./Asking";

function Bus({ query, tray, change }: Asking): VNode {
  const discard = (discards: string[]): void => change({ discards, total: undefined, blasts: undefined });
  const mayDiscard =
    !query.isCountsOnly && (query.discards.length > 0 || tray.discards.some((key) => key.isAllowed));
  return (
    <>
      <div class="field">
        <span>The School Bus is</span>
        <Segments
          label="The School Bus is"
          value={query.bus ?? tray.busStates[0] ?? ""}
          choices={tray.busStates.map((state) => [state, state])}
          onChange={(bus) => change({ bus, total: undefined, blasts: undefined })}
        />
      </div>
      {mayDiscard && (
        <div class="field">
          <span>Feet discarded on the bus: {query.discards.join(", ") || "none"}</span>
          <div class="row wrap">
            {tray.discards.map(({ die, isAllowed }) => (
              <Button
                key={die.kind}
                look="key"
                label={`Discard ${die.kind}`}
                isAllowed={isAllowed}
                onPress={() => discard([...query.discards, die.kind])}
              >
                <Die die={die} />
              </Button>
            ))}
            <Button onPress={() => discard([])}>None</Button>
          </div>
        </div>
      )}
    </>
  );
}

export function Particulars({ asking, asked }: { asking: Asking; asked?: Asked }): VNode | null {
  const reading = (
    label: string,
    count: Reading | undefined,
    set: (value: number) => Partial<Query>,
  ): VNode | null =>
    count && count.possible.length > 1 ? (
      <SelectField
        label={label}
        value={String(count.taken)}
        choices={count.possible.map((number) => [String(number), String(number)])}
        onChange={(value) => asking.change(set(Number(value)))}
      />
    ) : null;
  const fields = [
    asking.tray.busStates.length > 0 ? <Bus key="bus" {...asking} /> : null,
    reading("Rolls made this turn", asked?.rolls, (rolls) => ({
      rolls,
      blasts: undefined,
      total: undefined,
    })),
    reading("Shotguns this turn, in all", asked?.blasts, (blasts) => ({ blasts, total: undefined })),
    reading("Brains this turn, with any that no die shows", asked?.total, (total) => ({ total })),
  ];
  if (!fields.some(Boolean)) return null;
  return (
    <section class="card stack" aria-label="More about the turn">
      {fields}
    </section>
  );
}
