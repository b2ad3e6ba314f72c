// One decision of a game, to be made again.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { takeStep, viewGame } from "../../library";
import { Provenance, Verdict } from "../../parts/Answer";
import { Moves } from "../../parts/Moves";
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
      <Moves all={view.allActions} legal={view.actions} onChoose={setChosen} />
      <a class="button" href={back}>
        Back to the review
      </a>
    </>
  );
  const notices = (
    <>
      <SolverProblem text={problem} />
      <p class="judgement" role="status" data-right={answer && answer.best === chosen}>
        {answer?.actions.find(({ action }) => action === chosen)?.verdict ?? "What would you do now?"}
      </p>
    </>
  );
  return (
    <Screen title={view.heading} notices={notices} dock={dock}>
      <Scoreboard view={view} />
      <Turn turn={view.turn} />
      {answer && <Verdict answer={answer} isStale={isStale} />}
      {answer && <Why subject={{ record }} setting={setting} awaitsAdvice={isStale} />}
      <Provenance rules={view.rules} exactness={answer?.exactness.words} />
    </Screen>
  );
}
