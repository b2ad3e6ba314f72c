import type { VNode } from "preact";
import type { BoundaryView } from "../../library";
import { Segments } from "../../parts/fields";
import { SolverProblem } from "../../parts/Problem";
import { useSolved } from "../../solver/useSolved";
import type { Asking } from "../ask/Asking";
import { openDoubt, Rescue } from "../ask/Rescue";

/** Each cell has a letter as well as a colour. */
function Grid({ scores, rival, cells }: BoundaryView): VNode {
  return (
    <table class="map" style={{ "--columns": scores.length + 1 }}>
      <caption>Your score ↓ · {rival} →</caption>
      <thead>
        <tr>
          <td />
          {scores.map((score) => (
            <th key={score} scope="col">
              {score}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scores.map((own, row) => (
          <tr key={own}>
            <th scope="row">{own}</th>
            {cells[row]?.map((action, column) => (
              <td key={scores[column]} data-action={action} aria-label={action}>
                {action.charAt(0)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Boundary(asking: Asking): VNode {
  const { settings, query, change } = asking;
  const {
    value: map,
    problem,
    isStale,
  } = useSolved("boundary", query, { settings, sizes: [query.scores.length] });
  const doubt = openDoubt(asking.tray);
  if (doubt) {
    return (
      <section key="doubt" class="card doubt" aria-label="Rescue">
        <Rescue asking={asking} doubt={doubt} />
      </section>
    );
  }
  return (
    <section class="card stack tight" aria-label="Where to roll and stop" aria-busy={isStale}>
      <Segments
        label="Your seat"
        value={String(query.mover)}
        choices={query.scores.map((_, seat) => [
          String(seat),
          seat === 0 ? "I began" : `I am seat ${seat + 1}`,
        ])}
        onChange={(seat) => change({ mover: Number(seat) })}
      />
      <SolverProblem text={problem} />
      {map && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a large map scrolls, which the keyboard must be able to do.
        <div class="scrolls" tabIndex={0}>
          <Grid {...map} />
        </div>
      )}
      {!map && !problem && <p>{isStale ? "One moment…" : "Tap in the rest of the dice."}</p>}
      <ul class="legend">
        {[...new Set(map?.cells.flat())].map((action) => (
          <li key={action} data-action={action}>
            <b>{action.charAt(0)}</b> {action}
          </li>
        ))}
      </ul>
      <p class="fine" role="status">
        {map?.caption}
      </p>
    </section>
  );
}
