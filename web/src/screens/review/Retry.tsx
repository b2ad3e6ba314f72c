// One decision of a game, to be made again.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { takeStep, viewGame } from "../../library";
import { Provenance, Verdict } from "../../parts/Answer";
import { Button } from "../../parts/Button";
import { SolverProblem } from "../../parts/Problem";
import { DeadEnd, Screen } from "../../parts/Screen";
import { Why } from "../../parts/Why";
import { linkTo } from "../../route";
import { useSolved } from "../../solver/useSolved";
import type { OpenGame } from "../../store/views";
import { Scoreboard } from "../game/Scoreboard";
import { Turn } from "../game/Turn";

export function Retry({ game, move }: { game: OpenGame; move: number }): VNode {
  const [chosen, setChosen] = useState<string>();
  const isAMove = Number.isInteger(move) && move >= 1 && move <= game.view.moves;
  const record = takeStep(game.stored.record, { kind: "rewind", moves: isAMove ? move - 1 : 0 });
  const view = viewGame(record);
  const setting = { settings: view.settings, sizes: view.sizes };
  const { value: standing, problem, isStale } = useSolved("standing", record, setting);
  const back = linkTo(`review/${game.id}`);
  if (!view.turn || view.turn.isStart) {
    return (
      <DeadEnd
        title="Bad link"
        problem="This game has no such decision."
        way={[back, "Back to the review"]}
      />
    );
  }
  const answer = chosen ? standing?.answer : undefined;
  const dock = (
    <>
      <p class="judgement" role="status">
        {answer?.actions.find(({ action }) => action === chosen)?.verdict ?? "What would you do now?"}
      </p>
      <div class="row moves">
        {view.actions.map(([action, words]) => (
          <Button key={action} look={`button ${action}`} onPress={() => setChosen(action)}>
            {words}
          </Button>
        ))}
      </div>
      <a class="button" href={back}>
        Back to the review
      </a>
    </>
  );
  return (
    <Screen title={view.heading} dock={dock}>
      <Scoreboard view={view} />
      <SolverProblem text={problem} />
      {answer && <Verdict answer={answer} isStale={isStale} />}
      <Turn turn={view.turn} />
      {answer && <Why subject={{ record }} setting={setting} awaitsAdvice={isStale} />}
      <Provenance rules={view.rules} exactness={answer?.exactness.words} />
    </Screen>
  );
}
