import type { VNode } from "preact";
import type { Figure } from "../../library";
import { Announcement, AnswerSlot, ExactSwitch, Provenance, spoken, Verdict } from "../../parts/Answer";
import { Button } from "../../parts/Button";
import { NumberField, Stepper } from "../../parts/fields";
import { keypadNote } from "../../parts/Keypad";
import { Notes, Problem, SolverProblem } from "../../parts/Problem";
import { Screen } from "../../parts/Screen";
import { Why } from "../../parts/Why";
import { NO_COUNTS, withPlayers } from "../../question";
import { useSolved } from "../../solver/useSolved";
import type { Asking } from "./Asking";
import { Particulars } from "./Particulars";
import { openDoubt, Rescue } from "./Rescue";
import { Tray } from "./Tray";

function Scores({ asking, chances }: { asking: Asking; chances?: Figure[] }): VNode {
  const { query, rules, change } = asking;
  const seat = (score: number, place: number): VNode => (
    <div key={place} class="seat" data-moves={place === query.mover || undefined}>
      <Button look="quiet" isPressed={place === query.mover} onPress={() => change({ mover: place })}>
        Player {place + 1}
        <small>{place === query.mover ? "to roll" : chances?.[place]?.text}</small>
      </Button>
      <Stepper
        label={`Score of player ${place + 1}`}
        value={score}
        most={rules.mostScore}
        onChange={(changed) => change({ scores: query.scores.with(place, changed) })}
      />
    </div>
  );
  return (
    <section class="seats" aria-label="Scores">
      {query.scores.map(seat)}
    </section>
  );
}

/** The way out of dice that no turn comes to. */
function DiceRemedy({ query, tray, change, send }: Asking): VNode | null {
  const hasCounts = !query.isCountsOnly && (tray.total ?? tray.blasts ?? query.rolls) !== undefined;
  const asShown = { ...NO_COUNTS, rolls: undefined };
  if (hasCounts) return <Button onPress={() => change(asShown)}>Go by the dice alone</Button>;
  if (query.isCountsOnly && query.rolls !== undefined)
    return <Button onPress={() => change({ rolls: undefined })}>Leave the rolls open</Button>;
  if (!query.isCountsOnly && query.dice.length === 0) return null;
  return <Button onPress={() => send({ kind: "cleared" })}>Enter the dice again</Button>;
}

export function Ask(asking: Asking): VNode {
  const { settings, query, rules, change } = asking;
  const setting = { settings, sizes: [query.scores.length] };
  const { value: asked, problem, isStale } = useSolved("ask", query, setting);
  const answer = asked?.answer;
  const waiting = isStale ? "One moment…" : "Tap in the rest of the dice.";
  const { remedy, gift } = asking.tray;
  const doubt = remedy ? undefined : openDoubt(asking.tray);
  const isShown = answer && !remedy && !doubt;
  const notices = (
    <>
      <Problem text={asking.notice} />
      <Notes notes={[gift, ...(asked?.rescues ?? []), keypadNote.value]} />
    </>
  );
  return (
    <Screen title="Should I roll?" tools={asking.rulesButton} notices={notices} dock={<Tray {...asking} />}>
      <Announcement text={isShown && !isStale ? `${spoken(answer)} ${asked.basis}.` : doubt?.question} />
      <AnswerSlot hasBus={rules.hasBus} hasBasis>
        {remedy && (
          <Problem text={remedy.problem}>
            <Button onPress={() => change({ scores: remedy.scores, mover: remedy.mover })}>
              {remedy.offer}
            </Button>
          </Problem>
        )}
        {doubt && (
          <section class="card doubt" aria-label="Rescue">
            <Rescue asking={asking} doubt={doubt} />
          </section>
        )}
        {!remedy && !doubt && (
          <SolverProblem text={problem}>
            <DiceRemedy {...asking} />
          </SolverProblem>
        )}
        {isShown && <Verdict answer={answer} basis={asked.basis} isStale={isStale} />}
        {!answer && !problem && !remedy && !doubt && <p class="verdict waiting">{waiting}</p>}
      </AnswerSlot>
      <Scores asking={asking} chances={isShown && !isStale ? answer.chances : undefined} />
      <section class="card" aria-label="Players">
        <NumberField
          label="Players"
          value={query.scores.length}
          least={rules.fewestPlayers}
          most={rules.mostPlayers}
          waitsUntilTyped
          onChange={(players) => change(withPlayers(query, players))}
        />
        <p class="fine">Player 1 began the game. Tap a player to make it their turn.</p>
      </section>
      <Particulars asking={asking} asked={asked} />
      <ExactSwitch isEstimate={answer?.exactness.isEstimate ?? false} isStale={isStale} />
      {isShown && <Why subject={{ query }} setting={setting} awaitsAdvice={isStale} />}
      <Provenance rules={rules.words} exactness={answer?.exactness.words} />
    </Screen>
  );
}
