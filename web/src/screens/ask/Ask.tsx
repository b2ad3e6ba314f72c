import type { VNode } from "preact";
import type { Figure } from "../../library";
import { Announcement, ExactSwitch, Provenance, spoken, Verdict } from "../../parts/Answer";
import { Button } from "../../parts/Button";
import { NumberField, Stepper } from "../../parts/fields";
import { Problem, SolverProblem } from "../../parts/Problem";
import { Screen } from "../../parts/Screen";
import { Why } from "../../parts/Why";
import { withPlayers } from "../../question";
import { useSolved } from "../../solver/useSolved";
import type { Asking } from "./Asking";
import { Particulars } from "./Particulars";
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

export function Ask(asking: Asking): VNode {
  const { settings, query, rules, change } = asking;
  const setting = { settings, sizes: [query.scores.length] };
  const { value: asked, problem, isStale } = useSolved("ask", query, setting);
  const answer = asked?.answer;
  const waiting = isStale ? "One moment…" : "Tap in the rest of the dice.";
  return (
    <Screen title="Should I roll?" tools={asking.rulesButton} dock={<Tray {...asking} />}>
      <Announcement text={answer && !isStale ? spoken(answer) : undefined} />
      <Problem text={asking.notice} />
      <SolverProblem text={problem} />
      {answer && <Verdict answer={answer} isStale={isStale} />}
      {!answer && !problem && <p class="verdict waiting">{waiting}</p>}
      {asked?.rescues.map((words) => (
        <p key={words} class="card fine">
          {words}
        </p>
      ))}
      <Scores asking={asking} chances={answer?.chances} />
      {answer && <Why subject={{ query }} setting={setting} awaitsAdvice={isStale} />}
      <Particulars asking={asking} asked={asked} />
      <section class="card" aria-label="Players">
        <NumberField
          label="Players"
          value={query.scores.length}
          least={rules.fewestPlayers}
          most={rules.mostPlayers}
          onChange={(players) => change(withPlayers(query, players))}
        />
        <p class="fine">Player 1 began the game. Tap a player to make it their turn.</p>
        <ExactSwitch isEstimate={answer?.exactness.isEstimate ?? false} />
      </section>
      <Provenance rules={rules.words} exactness={answer?.exactness.words} />
    </Screen>
  );
}
