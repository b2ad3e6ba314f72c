// Advice: the word, the chances and the reasons.
import type { VNode } from "preact";
import type { AnswerView, Exactness, ReasonView } from "../library";
import { insistsOnExact } from "../solver/client";
import { Switch } from "./fields";
import { Icon } from "./Icon";

export function Meter({ value }: { value: number }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ translate: `${100 * (value - 1)}%` }} />
    </span>
  );
}

export function ExactnessTag({ exactness }: { exactness: Exactness }): VNode {
  return (
    <span class="tag">
      <Icon name={exactness.isExact ? "check" : "rough"} />
      {exactness.label}
    </span>
  );
}

/** It is shown wherever an answer is, or was, an estimate. */
export function ExactSwitch({ isEstimate }: { isEstimate: boolean }): VNode | null {
  if (!isEstimate && !insistsOnExact.value) return null;
  const onChange = (isOn: boolean): void => {
    insistsOnExact.value = isOn;
  };
  return (
    <Switch
      label="Wait for exact answers, where they can be had"
      isOn={insistsOnExact.value}
      onChange={onChange}
    />
  );
}

/** A screen reader says whatever this comes to hold. */
export function Announcement({ text }: { text?: string }): VNode {
  return (
    <p class="unseen" role="status">
      {text}
    </p>
  );
}

export function spoken(answer: AnswerView): string {
  return `${answer.summary} ${answer.exactness.words}`;
}

export function Verdict({ answer, isStale }: { answer: AnswerView; isStale: boolean }): VNode {
  return (
    <section class="verdict" data-action={answer.best} aria-label="Advice" aria-busy={isStale}>
      <div class="verdict-head">
        <h2>{answer.headline}</h2>
        <ExactnessTag exactness={answer.exactness} />
      </div>
      <ul class="actions">
        {answer.actions.map(({ action, label, win, bust }) => (
          <li key={action} data-action={action}>
            <b>{label}</b>
            <span>
              <data value={win.value}>{win.text}</data> to win
            </span>
            {bust && <span class="risk">{bust.text} to bust</span>}
            <Meter value={win.value} />
          </li>
        ))}
      </ul>
    </section>
  );
}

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

export function Why({ answer }: { answer: AnswerView }): VNode {
  return (
    <section class="card stack tight" aria-label="Why">
      <h2>Why</h2>
      <p>
        <b>{answer.situation}.</b> {answer.turningPoints} {answer.colours.join(" ")}
      </p>
      {answer.reasons.map((reason) => (
        <div key={reason.heading}>
          <p>
            {answer.reasons.length > 1 && <b>{reason.heading}: </b>}
            {reason.balance}
          </p>
          <Outcomes reason={reason} />
        </div>
      ))}
    </section>
  );
}

export function Provenance({ rules, exactness }: { rules: string; exactness?: string }): VNode {
  return (
    <p class="fine provenance">
      Rules: {rules}. {exactness}
    </p>
  );
}
