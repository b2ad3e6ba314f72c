// A round of practice: one position after another, and then the score.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type PuzzleView, type Settings, viewRules } from "../../library";
import { attempt } from "../../outcome";
import { Provenance, Verdict } from "../../parts/Answer";
import { Button } from "../../parts/Button";
import { Moves } from "../../parts/Moves";
import { SolverProblem } from "../../parts/Problem";
import { DeadEnd, Screen } from "../../parts/Screen";
import { go, linkTo, route } from "../../route";
import { MISTAKES, playersAt, type Round as RoundState } from "../../state/practice";
import { dispatch, state } from "../../state/store";
import { addAttempt } from "../../store/attempts";
import { Turn } from "../game/Turn";
import { linkToNewRound, settingsIn } from "./links";
import { type Plan, usePuzzles } from "./usePuzzles";

interface Props {
  theme: string;
  settings: Settings;
  round: RoundState;
}

function change(round: RoundState): void {
  dispatch({ kind: "chose", choice: { round } });
}

function Score({ theme, settings, round }: Props): VNode {
  const [isCopied, setCopied] = useState(false);
  const right = round.answers.filter((answer) => answer.isRight).length;
  const address = new URL(round.link, location.href).href;
  const copy = (): void => void navigator.clipboard?.writeText(address).then(() => setCopied(true), Boolean);
  return (
    <Screen title="Practice">
      <section class="verdict won" aria-label="Your score">
        <h2>
          {right} of {round.answers.length}
        </h2>
        <p>{right < round.answers.length ? "Those you missed are under My mistakes." : "All right!"}</p>
      </section>
      {theme !== MISTAKES && (
        <section class="card stack tight" aria-label="Share">
          <label class="field">
            <span>This link gives a friend the same positions</span>
            <input type="text" readOnly value={address} onFocus={(event) => event.currentTarget.select()} />
          </label>
          <Button onPress={copy}>{isCopied ? "Copied" : "Copy the link"}</Button>
          <Button look="button primary" onPress={() => go(linkToNewRound(theme, settings))}>
            Another round
          </Button>
        </section>
      )}
      <a class="button" href={linkTo("practice")}>
        Choose a theme
      </a>
    </Screen>
  );
}

function Board({ puzzle }: { puzzle: PuzzleView }): VNode {
  return (
    <>
      <section class="card stack tight" aria-label="The game">
        <h2>{puzzle.scores}</h2>
        <p class="fine">{puzzle.standing}</p>
      </section>
      <Turn turn={puzzle.turn} />
    </>
  );
}

function planOf({ theme, settings, round }: Props, seed: number): Plan {
  return (earlier) => {
    if (earlier.length === earlier[0]?.round) return undefined;
    if (!round.places) {
      const next = { theme, seed, earlier: earlier.map(({ position }) => position) };
      return { wanted: { next }, setting: { settings, sizes: [] } };
    }
    const place = round.places[earlier.length];
    return (
      place && {
        wanted: { at: place.position },
        setting: { settings: place.settings, sizes: [playersAt(place)] },
      }
    );
  };
}

function Playing(props: Props & { seed: number }): VNode {
  const { theme, round } = props;
  const { puzzles, problem } = usePuzzles(planOf(props, props.seed));
  const whole = puzzles[0]?.round;
  const length = whole && Math.min(whole, round.places?.length ?? whole);
  if (length && round.shown >= length) return <Score {...props} />;

  const puzzle = puzzles[round.shown];
  const settings = round.places?.[round.shown]?.settings ?? props.settings;
  const given = puzzle && round.answers[round.shown];
  const choose = (action: string): void => {
    if (!puzzle) return;
    const made = { settings, position: puzzle.position, isRight: puzzle.right.includes(action) };
    addAttempt({ ...made, theme });
    change({ ...round, answers: [...round.answers, { ...made, action }] });
  };
  const legal = given ? [] : (puzzle?.answer.actions.map(({ action }) => action) ?? []);
  const verdict = puzzle?.answer.actions.find(({ action }) => action === given?.action)?.verdict;

  const notices = (
    <>
      {!puzzle && <SolverProblem text={problem} />}
      <div role="status">
        {given && (
          <p class="judgement" data-right={given.isRight}>
            <b>{verdict}</b> {puzzle.reason}
          </p>
        )}
      </div>
    </>
  );
  const dock = (
    <>
      <Moves all={puzzle?.allActions ?? []} legal={legal} onChoose={choose} />
      <Button
        shortcut="n"
        isAllowed={Boolean(given)}
        onPress={() => change({ ...round, shown: round.shown + 1 })}
      >
        Next
      </Button>
    </>
  );
  const title = length ? `Position ${round.shown + 1} of ${length}` : "Practice";
  const leave = (
    <a class="button chip" href={linkTo("practice")}>
      Themes
    </a>
  );
  return (
    <Screen title={title} tools={leave} notices={notices} dock={dock}>
      {puzzle ? <Board puzzle={puzzle} /> : !problem && <p class="verdict waiting">One moment…</p>}
      {given && <Verdict answer={puzzle.answer} isStale={false} />}
      {puzzle && <Provenance rules={puzzle.answer.rules} exactness={puzzle.answer.exactness.words} />}
    </Screen>
  );
}

export function Round({ theme, seed }: { theme: string; seed: string }): VNode {
  const settings = settingsIn(route.value.parameters);
  const link = linkTo(`practice/${theme}/${seed}`, new URLSearchParams(settings));
  const held = state.value.round;
  const round = held?.link === link ? held : { link, answers: [], shown: 0 };

  const { value: rules, problem } = attempt(() => viewRules(settings));
  const isKnown = theme === MISTAKES ? round.places : rules?.themes.some(([name]) => name === theme);
  if (!isKnown || !/^\d+$/.test(seed) || Number(seed) >= 2 ** 32) {
    return (
      <DeadEnd
        title="Bad link"
        problem={problem ?? "This link leads to no round on this device."}
        way={[linkTo("practice"), "Choose a theme"]}
      />
    );
  }
  return <Playing key={link} theme={theme} settings={settings} round={round} seed={Number(seed)} />;
}
