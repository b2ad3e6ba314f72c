import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  changeRule,
  changeTeams,
  type Level,
  type NewPlayer,
  type Settings,
  startGame,
  viewRules,
} from "../../library";
import { attempt } from "../../outcome";
import { Button } from "../../parts/Button";
import { NumberField, Segments, SelectField, Switch, TextField } from "../../parts/fields";
import { Icon } from "../../parts/Icon";
import { Problem } from "../../parts/Problem";
import { RulesForm } from "../../parts/RulesForm";
import { Screen } from "../../parts/Screen";
import { linkTo, redirect } from "../../route";
import { type SetupEvent, teamSizes } from "../../state/setup";
import { dispatch, state } from "../../state/store";
import { addGame } from "../../store/games";
import type { Mode } from "../../store/views";

const LEVELS: [Level | "", string][] = [
  ["", "Person"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["perfect", "Perfect"],
];
const SIDES = [
  ["common", "Players"],
  ["team-2", "Teams"],
] as const;
const MOST_MEMBERS = 12;

function usualName({ level }: NewPlayer, seat: number, isTeam: boolean): string {
  const words = LEVELS.find(([value]) => value === level)?.[1];
  return `${words ? `${words} bot` : isTeam ? "Team" : "Player"} ${seat + 1}`;
}

export function Setup({ mode }: { mode: Mode }): VNode {
  const draft = state.value.setups[mode];
  const [problem, setProblem] = useState<string>();
  const { settings, players } = draft;
  const { fewestPlayers, mostPlayers, mostScore } = viewRules([]);
  const sizes = teamSizes(draft);
  const side = sizes ? "team" : "player";
  useEffect(() => dispatch({ kind: "rules-in-use", settings }), [settings]);
  const send = (event: SetupEvent): void => {
    setProblem(undefined);
    dispatch({ kind: "setup", mode, event });
  };
  const changePlayer = (seat: number, change: Partial<NewPlayer>): void =>
    send({ kind: "player-changed", seat, change });
  const changeRules = (changed: Settings): void =>
    send({ kind: "draft-changed", change: { settings: changed } });
  const changeSize = (seat: number, size: number): void =>
    changeRules(changeTeams(settings, new Uint32Array(sizes?.with(seat, size) ?? [])));
  const nameOf = (player: NewPlayer, seat: number): string =>
    player.name.trim() || usualName(player, seat, side === "team");
  const seats = [...players.keys()];
  const reorder = (order: number[]): void =>
    send({ kind: "seats-reordered", order, names: players.map(nameOf) });

  const start = (): void => {
    const named = players.map((player, seat) => ({ ...player, name: nameOf(player, seat) }));
    const started = attempt(() =>
      startGame({ settings, players: named, seed: mode === "play" ? draft.seed : undefined }),
    );
    if (started.value === undefined) {
      setProblem(started.problem);
      return;
    }
    const id = addGame(started.value, draft.hidesAdvice);
    redirect(linkTo(`${mode}/${id}`));
    send({ kind: "game-started", id });
  };
  const row = (player: NewPlayer, seat: number): VNode => (
    <li key={seat} class="entrant">
      <input
        type="text"
        autocomplete="off"
        aria-label={`Name of ${side} ${seat + 1}`}
        placeholder={usualName(player, seat, side === "team")}
        value={player.name}
        onInput={(event) => changePlayer(seat, { name: event.currentTarget.value })}
      />
      {mode === "play" && (
        <select
          aria-label={`Who is ${side} ${seat + 1}`}
          value={player.level ?? ""}
          onChange={(event) =>
            changePlayer(seat, { level: (event.currentTarget.value as Level) || undefined })
          }
        >
          {LEVELS.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
      <Button
        look="quiet"
        label={`Move ${side} ${seat + 1} up`}
        isAllowed={seat > 0}
        onPress={() => reorder(seats.toSpliced(seat - 1, 2, seat, seat - 1))}
      >
        <Icon name="up" />
      </Button>
      <Button
        look="quiet"
        label={`Remove ${side} ${seat + 1}`}
        isAllowed={players.length > fewestPlayers}
        onPress={() => send({ kind: "player-removed", seat })}
      >
        <Icon name="close" />
      </Button>
      {sizes && (
        <NumberField
          label={`People in team ${seat + 1}`}
          value={sizes[seat] ?? 1}
          least={1}
          most={MOST_MEMBERS}
          onChange={(size) => changeSize(seat, size)}
        />
      )}
    </li>
  );
  return (
    <Screen
      title={mode === "score" ? "Keep the score" : "Play a game"}
      notices={<Problem text={problem} />}
      foot={
        <Button look="button primary" onPress={start}>
          Start the game
        </Button>
      }
    >
      <div class="columns">
        <section class="card stack" aria-label="Who plays">
          <h2>Who plays, in order</h2>
          <Segments
            label="Sides"
            value={side === "team" ? "team-2" : "common"}
            choices={SIDES}
            onChange={(preset) => changeRules(changeRule(settings, "preset", preset))}
          />
          <ol class="stack tight">{players.map(row)}</ol>
          <Button isAllowed={players.length < mostPlayers} onPress={() => send({ kind: "player-added" })}>
            <Icon name="plus" />
            Add a {side}
          </Button>
          <SelectField
            label="Who starts"
            value="0"
            choices={players.map((player, seat) => [String(seat), nameOf(player, seat)])}
            onChange={(seat) => reorder([...seats.slice(Number(seat)), ...seats.slice(0, Number(seat))])}
          />
          <details>
            <summary>Start from other scores</summary>
            <div class="stack tight">
              {players.map((player, seat) => (
                <NumberField
                  key={seat}
                  label={nameOf(player, seat)}
                  value={player.score}
                  most={mostScore}
                  onChange={(score) => changePlayer(seat, { score })}
                />
              ))}
            </div>
          </details>
        </section>
        <section class="card stack" aria-label="How you play">
          <h2>How you play</h2>
          <RulesForm settings={settings} onChange={changeRules} />
          <Switch
            label="Hide advice until it is asked for"
            isOn={draft.hidesAdvice}
            onChange={(hidesAdvice) => send({ kind: "draft-changed", change: { hidesAdvice } })}
          />
          {mode === "play" && (
            <TextField
              label="Seed: it fixes every roll before the game begins"
              value={draft.seed}
              onChange={(seed) => send({ kind: "draft-changed", change: { seed } })}
            />
          )}
        </section>
      </div>
    </Screen>
  );
}
