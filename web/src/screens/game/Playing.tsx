// The controls of a game whose dice come from a seed, and the moves of its bots.
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { moveByCard } from "../../library";
import { Button } from "../../parts/Button";
import { Switch } from "../../parts/fields";
import { SolverProblem } from "../../parts/Problem";
import { useSolved } from "../../solver/useSolved";
import { dispatch, state } from "../../state/store";
import { updateGame } from "../../store/games";
import type { OpenGame } from "../../store/views";
import { type Controls, unmadeIn } from "./steps";

/** Long enough to read a roll. */
const BOT_MILLISECONDS = 1100;
const QUICK_BOT_MILLISECONDS = 120;
const SHORTCUTS: Record<string, string> = { stop: "s", roll: "r", bus: "b" };

const BY_THE_CARD = "Until the solver works, the computer plays by the cheat sheet, whatever its level.";

function BotTurn({ game }: { game: OpenGame }): VNode {
  const { id, stored, view } = game;
  const { areBotsQuick } = state.value;
  const setting = { settings: view.settings, sizes: view.sizes };
  const { value: solved, problem, isStale } = useSolved("moveForBot", stored.record, setting);
  const pause = areBotsQuick ? QUICK_BOT_MILLISECONDS : BOT_MILLISECONDS;
  // A sheet acts on the game as it was when the sheet opened.
  const waits = isStale || unmadeIn(game).sheet !== undefined;
  useEffect(() => {
    if (waits) return;
    const move = (): boolean =>
      updateGame(id, stored.record, { record: solved ?? moveByCard(stored.record) });
    const timer = setTimeout(move, pause);
    return () => clearTimeout(timer);
  }, [id, stored.record, solved, waits, pause]);
  return (
    <>
      <SolverProblem text={problem && `${problem} ${BY_THE_CARD}`} />
      <Switch
        label="Hurry the computer"
        isOn={areBotsQuick}
        onChange={(isOn) => dispatch({ kind: "chose", choice: { areBotsQuick: isOn } })}
      />
    </>
  );
}

export function Playing({ game, onStep }: Controls): VNode {
  if (game.view.mover?.isBot) return <BotTurn game={game} />;
  return (
    <div class="row moves">
      {game.view.actions.map(([action, words]) => (
        <Button
          key={action}
          look={`button ${action}`}
          shortcut={SHORTCUTS[action]}
          onPress={() => onStep({ kind: "action", action })}
        >
          {words}
        </Button>
      ))}
    </div>
  );
}
