import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { changeRule, type Level, type NewPlayer, type Settings, startGame, viewRules } from "../../library";
import { attempt } from "../../outcome";
import { Button } from "../../parts/Button";
import { NumberField, Segments, Switch, TextField } from "../../parts/fields";
import { Icon } from "../../parts/Icon";
import { Problem } from "../../parts/Problem";
import { RulesForm } from "../../parts/RulesForm";
import { Screen } from "../../parts/Screen";
import { linkTo, redirect } from "../../route";
import { addGame } from "../../store/games";
import { latestGame, type Mode } from "../../store/views";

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

interface Draft {
  settings: Settings;
  players: NewPlayer[];
  hidesAdvice: boolean;
  seed: string;
}

/** The last game's table is likely to be this one's. */
function firstDraft(mode: Mode): Draft {
  const last = latestGame(mode);
  const bot: Level | undefined = mode === "play" ? "medium" : undefined;
  const strangers = [undefined, bot].map((level) => ({ name: "", score: 0, level }));
  const players = last?.view.players
    .toSorted((one, other) => one.seat - other.seat)
    .map(({ name, level, members }) => ({ name: level ? "" : name, score: 0, level, members }));
  return {
    settings: last?.view.settings ?? [],
    players: players ?? strangers,
    hidesAdvice: last?.stored.hidesAdvice ?? mode === "play",
    seed: String(crypto.getRandomValues(new Uint32Array(1))[0]),
  };
}

function usualName({ level }: NewPlayer, seat: number, isTeam: boolean): string {
  const words = LEVELS.find(([value]) => value === level)?.[1];
  return `${words ? `${words} bot` : isTeam ? "Team" : "Player"} ${seat + 1}`;
}

export function Setup({ mode }: { mode: Mode }): VNode {
  const [draft, setDraft] = useState(() => firstDraft(mode));
  const [problem, setProblem] = useState<string>();
  const { settings, players } = draft;
  const { teamSize, mostScore } = viewRules(settings);
  const { fewestPlayers, mostPlayers } = viewRules([]);
  const side = teamSize === undefined ? "player" : "team";
  const change = (changed: Partial<Draft>): void => {
    setProblem(undefined);
    setDraft((old) => ({ ...old, ...changed }));
  };
  const changePlayer = (seat: number, changed: Partial<NewPlayer>): void =>
    change({
      players: players.map((player, place) => (place === seat ? { ...player, ...changed } : player)),
    });
  const changeRules = (changed: Settings): void => {
    const keepsTeams = viewRules(changed).teamSize === teamSize;
    change({
      settings: changed,
      players: keepsTeams ? players : players.map((team) => ({ ...team, members: undefined })),
    });
  };
  const nameOf = (player: NewPlayer, seat: number): string =>
    player.name.trim() || usualName(player, seat, side === "team");
  const start = (): void => {
    const named = players.map((player, seat) => ({ ...player, name: nameOf(player, seat) }));
    const started = attempt(() =>
      startGame({ settings, players: named, seed: mode === "play" ? draft.seed : undefined }),
    );
    if (started.value) redirect(linkTo(`${mode}/${addGame(started.value, draft.hidesAdvice)}`));
    setProblem(started.problem);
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
        label={`Remove ${side} ${seat + 1}`}
        isAllowed={players.length > fewestPlayers}
        onPress={() => change({ players: players.toSpliced(seat, 1) })}
      >
        <Icon name="close" />
      </Button>
      {teamSize !== undefined && (
        <NumberField
          label={`People in team ${seat + 1}`}
          value={player.members ?? teamSize}
          least={1}
          most={MOST_MEMBERS}
          onChange={(members) => changePlayer(seat, { members })}
        />
      )}
    </li>
  );
  return (
    <Screen title={mode === "score" ? "Keep the score" : "Play a game"}>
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
          <Button
            isAllowed={players.length < mostPlayers}
            onPress={() =>
              change({ players: [...players, { name: "", score: 0, level: players.at(-1)?.level }] })
            }
          >
            <Icon name="plus" />
            Add a {side}
          </Button>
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
            onChange={(hidesAdvice) => change({ hidesAdvice })}
          />
          {mode === "play" && (
            <TextField
              label="Seed: it fixes every roll before the game begins"
              value={draft.seed}
              onChange={(seed) => change({ seed })}
            />
          )}
        </section>
      </div>
      <div class="afloat stack tight">
        <Problem text={problem} />
        <Button look="button primary" onPress={start}>
          Start the game
        </Button>
      </div>
    </Screen>
  );
}
