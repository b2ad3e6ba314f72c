// The dice of the turn at hand, and of the last roll.
import type { VNode } from "preact";
import type { DieView, MoveView, TurnView } from "../../library";
import { DiceRow, spaced } from "../../parts/Die";

function Pile({ name, count, dice }: { name: string; count?: number; dice: DieView[] }): VNode {
  return (
    <div class="pile">
      <dt>
        {name} <b>{count ?? dice.length}</b>
      </dt>
      <dd>
        <DiceRow dice={dice} />
      </dd>
    </div>
  );
}

export function Turn({ turn }: { turn: TurnView }): VNode {
  return (
    <section class="card stack tight" aria-label="This turn">
      <dl class="piles">
        <Pile name="Brains" count={turn.brains} dice={turn.aside} />
        <Pile name="Shotguns" count={turn.blasts} dice={turn.shotguns} />
        <Pile name="Feet" dice={turn.feet} />
        <Pile name="Cup" dice={turn.cup} />
      </dl>
      {turn.refill && <p class="refill">{turn.refill}</p>}
    </section>
  );
}

export function LastMove({ move, moves }: { move?: MoveView; moves: number }): VNode {
  return (
    <div class="last-move" data-bust={move?.isBust || undefined}>
      <span key={moves} class="thrown" aria-hidden="true">
        <DiceRow dice={move?.dice ?? []} />
        {move?.busFace && <span class="bus-face">{spaced(move.busFace)}</span>}
      </span>
      <p role="status">{move?.words}</p>
    </div>
  );
}
