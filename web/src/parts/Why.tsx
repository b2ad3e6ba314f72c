// The reasons for advice, which are worked out once the advice is shown.
import type { VNode } from "preact";
import type { ReasonView, Subject } from "../library";
import { useSolved } from "../solver/useSolved";
import type { Setting } from "../solver/worker";
import { SolverProblem } from "./Problem";

function Outcomes({ reason }: { reason: ReasonView }): VNode {
  return (
    <details>
      <summary>{reason.heading}</summary>
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Outcome</th>
            <th scope="col">Chance</th>
            <th scope="col">Then to win</th>
          </tr>
        </thead>
        <tbody>
          {reason.outcomes.map(([what, chance, win]) => (
            <tr key={what}>
              <th scope="row">{what}</th>
              <td>{chance.text}</td>
              <td>{win.text}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

interface Props {
  subject: Subject;
  setting: Setting;
  awaitsAdvice: boolean;
}

export function Why({ subject, setting, awaitsAdvice }: Props): VNode {
  const { value: why, problem, isStale } = useSolved("why", awaitsAdvice ? undefined : subject, setting);
  if (problem) return <SolverProblem text={problem} />;
  return (
    <section class="card stack tight" aria-label="Why" aria-busy={isStale}>
      <h2>Why</h2>
      {why?.sentence && <p>{why.sentence}</p>}
      {why && (
        <p>
          <b>{why.situation}.</b> {why.turningPoints} {why.colours.join(" ")}
        </p>
      )}
      {why?.reasons.map((reason) => (
        <div key={reason.heading}>
          <p>
            {why.reasons.length > 1 && <b>{reason.heading}: </b>}
            {reason.balance}
          </p>
          <Outcomes reason={reason} />
        </div>
      ))}
    </section>
  );
}
