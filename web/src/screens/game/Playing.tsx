// The controls of a game whose dice come from a seed, and the moves of its bots.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../parts/Button";
import { Switch } from "../../parts/fields";
import { SolverProblem } from "../../parts/Problem";
import { useSolved } from "../../solver/useSolved";
import { updateGame } from "../../store/games";
import type { OpenGame } from "../../store/views";
import type { Controls } from "./steps";

/** Long enough to read a roll. */
const BOT_MILLISECONDS = 1100;
const QUICK_BOT_MILLISECONDS = 120;
const SHORTCUTS: Record<string, string> = { stop: "s", roll: "r", bus: "b" };

const areBotsQuick = signal(false);

function BotTurn({ game: { id, stored, view } }: { game: OpenGame }): VNode {
  const setting = { settings: view.settings, sizes: view.sizes };
  const { value: record, problem, isStale } = useSolved("moveForBot", stored.record, setting);
  const pause = areBotsQuick.value ? QUICK_BOT_MILLISECONDS : BOT_MILLISECONDS;
  useEffect(() => {
    if (isStale || record === undefined) return;
    const timer = setTimeout(() => updateGame(id, stored.record, { record }), pause);
    return () => clearTimeout(timer);
  }, [id, stored.record, record, isStale, pause]);
  const hurry = (isOn: boolean): void => {
    areBotsQuick.value = isOn;
  };
  return (
    <>
      <SolverProblem text={problem} />
      <Switch label="Hurry the computer" isOn={areBotsQuick.value} onChange={hurry} />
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
