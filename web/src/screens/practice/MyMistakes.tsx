// The errors of one's own games and practice that are due to come back.

import type { VNode } from "preact";
import type { History } from "../../library";
import { Button } from "../../parts/Button";
import { SelectField } from "../../parts/fields";
import { SolverProblem } from "../../parts/Problem";
import { go } from "../../route";
import { type JudgedGame, useJudged } from "../../solver/useJudged";
import { useSolved } from "../../solver/useSolved";
import { MISTAKES, type Place } from "../../state/practice";
import { dispatch, state } from "../../state/store";
import { attempts } from "../../store/attempts";
import { startOf } from "../../store/games";
import { linkToNewRound } from "./links";

const DAY = 86_400_000;
const MINUTE = 60_000;
const EVERYONE = "";

function keyOf({ settings, position }: Place): string {
  return JSON.stringify({ settings, position });
}

function historyOf(games: JudgedGame[], whose: string): History {
  const inPractice = [...attempts.value.values()].map((made) => ({
    key: keyOf(made),
    isRight: made.isRight,
    day: made.time / DAY,
  }));
  const inGames = games.flatMap(({ game, mistakes }) =>
    mistakes
      .filter(([name]) => whose === EVERYONE || name === whose)
      .map(([, position]) => ({
        key: keyOf({ settings: game.view.settings, position }),
        isRight: false,
        day: startOf(game.id, game.stored) / DAY,
      })),
  );
  // A time that changed with every drawing would ask the solver again each time.
  const today = (Math.ceil(Date.now() / MINUTE) * MINUTE) / DAY;
  return { attempts: [...inGames, ...inPractice], today };
}

export function MyMistakes(): VNode {
  const { games, problem } = useJudged();
  const names = [...new Set(games?.flatMap(({ mistakes }) => mistakes.map(([name]) => name)))];
  const whose = names.find((name) => name === state.value.learner) ?? EVERYONE;
  const due = useSolved("due", games && historyOf(games, whose), { settings: [], sizes: [] });
  const keys = due.isStale ? undefined : due.value;

  const start = (): void => {
    const link = linkToNewRound(MISTAKES, []);
    const places: Place[] = keys?.map((key) => JSON.parse(key)) ?? [];
    dispatch({ kind: "chose", choice: { round: { link, places, answers: [], shown: 0 } } });
    go(link);
  };
  return (
    <section class="card stack tight" aria-label="My mistakes">
      <h2>My mistakes</h2>
      <p class="fine">Errors from your games and practice come back, less often as you get them right.</p>
      <Button look="button primary" isAllowed={Boolean(keys?.length)} onPress={start}>
        {keys ? (keys.length > 0 ? `Practise: ${keys.length} due` : "None is due") : "Looking…"}
      </Button>
      {names.length > 1 && (
        <SelectField
          label="From the games of"
          value={whose}
          choices={[[EVERYONE, "Everyone"], ...names.map((name) => [name, name] as const)]}
          onChange={(learner) => dispatch({ kind: "chose", choice: { learner } })}
        />
      )}
      <SolverProblem text={problem ?? due.problem} />
    </section>
  );
}
