// Changes at the table, and the rest of a game's menu.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type PlayerView, type Step, tellGame, viewRules } from "../../library";
import { Button } from "../../parts/Button";
import { NumberField, SelectField, Switch, TextField } from "../../parts/fields";
import { Problem } from "../../parts/Problem";
import { Sheet } from "../../parts/Sheet";
import { linkTo } from "../../route";
import { exportText } from "../../store/files";
import { updateGame } from "../../store/games";
import type { OpenGame } from "../../store/views";
import { commitStep } from "./steps";

interface Props {
  game: OpenGame;
  onClose: () => void;
}

/** A sheet closes once its step is taken, and otherwise says why not. */
function useChange({ game, onClose }: Props): [problem: string | undefined, make: (step: Step) => void] {
  const [problem, setProblem] = useState<string>();
  const make = (step: Step): void => {
    const refusal = commitStep(game, step);
    if (refusal) setProblem(refusal);
    else onClose();
  };
  return [problem, make];
}

export function PlayerSheet(props: Props & { player: PlayerView }): VNode {
  const { seat, name } = props.player;
  const [score, setScore] = useState(props.player.score);
  const [problem, make] = useChange(props);
  const correct = (): void =>
    score === props.player.score ? props.onClose() : make({ kind: "score", seat, score });
  return (
    <Sheet title={name} onClose={props.onClose}>
      <NumberField label="Score" value={score} most={viewRules([]).mostScore} onChange={setScore} />
      <Problem text={problem} />
      <Button look="button primary" onPress={correct}>
        Correct the score
      </Button>
      <Button onPress={() => make({ kind: "leave", seat })}>Leave the game</Button>
    </Sheet>
  );
}

export function JoinSheet(props: Props): VNode {
  const [name, setName] = useState("");
  const [score, setScore] = useState(0);
  const [after, setAfter] = useState("");
  const [problem, make] = useChange(props);
  const places = props.game.view.players.map(
    (player) => [String(player.seat), `After ${player.name}`] as const,
  );
  return (
    <Sheet title="A player joins" onClose={props.onClose}>
      <TextField label="Name" value={name} onChange={setName} />
      <NumberField label="Score" value={score} most={viewRules([]).mostScore} onChange={setScore} />
      <SelectField
        label="Plays"
        value={after}
        choices={[["", "Last in each round"], ...places]}
        onChange={setAfter}
      />
      <Problem text={problem} />
      <Button
        look="button primary"
        onPress={() => make({ kind: "join", name, score, after: after ? Number(after) : undefined })}
      >
        Join
      </Button>
    </Sheet>
  );
}

export function GameMenu(props: Props & { onJoin: () => void }): VNode {
  const { id, stored, view, mode } = props.game;
  const [problem, make] = useChange(props);
  return (
    <Sheet title="This game" onClose={props.onClose}>
      <Switch
        label="Hide advice until it is asked for"
        isOn={stored.hidesAdvice}
        onChange={(hidesAdvice) => updateGame(id, stored.record, { hidesAdvice })}
      />
      <div class="menu">
        <Button onPress={props.onJoin}>Add a player</Button>
        <Button
          isAllowed={view.undoesTo !== undefined}
          onPress={() => make({ kind: "rewind", moves: view.undoesTo ?? 0 })}
        >
          Undo
        </Button>
        <a class="button" href={linkTo(`review/${id}`)}>
          Review
        </a>
        <Button onPress={() => exportText(stored.record, id)}>Export</Button>
      </div>
      <Problem text={problem} />
      <a class="button primary" href={linkTo(`${mode}/new`)}>
        New game
      </a>
      <p class="fine">Tap a player to correct their score or let them leave. This game stays under Review.</p>
      <details>
        <summary>Every move</summary>
        <ol class="story" reversed>
          {tellGame(stored.record)
            .map((words, place) => <li key={place}>{words}</li>)
            .reverse()}
        </ol>
      </details>
    </Sheet>
  );
}
