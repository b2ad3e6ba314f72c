import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Figure, GameView, PlayerView } from "../../library";
import { Meter } from "../../parts/Answer";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";

interface Props {
  view: GameView;
  /** By seat. */
  chances?: Figure[];
  /** Whether the chances are still those of an earlier move. */
  isStale?: boolean;
  onChoose?: (player: PlayerView) => void;
}

export function Scoreboard({ view, chances, isStale, onChoose }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const mover = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (mover) list.current?.scrollTo({ top: mover.offsetTop - mover.offsetHeight });
  }, [view.mover?.seat]);
  const tile = (player: PlayerView): VNode => {
    const chance = chances?.[player.seat];
    const figure = isStale ? undefined : chance?.text;
    const figures = (
      <>
        <bdi class="name">
          {player.hasWon && <Icon name="crown" />}
          {player.name}
        </bdi>
        <b class="score">{player.score}</b>
        <span class="chance">
          {figure}
          {figure && <span class="unseen"> to win</span>}
        </span>
        {chance && <Meter value={chance.value} isStale={isStale} />}
      </>
    );
    return (
      <li key={player.seat} aria-current={player.seat === view.mover?.seat || player.hasWon || undefined}>
        {onChoose ? (
          <Button look="player" onPress={() => onChoose(player)}>
            {figures}
          </Button>
        ) : (
          <div class="player">{figures}</div>
        )}
      </li>
    );
  };
  return (
    <ol ref={list} class={view.players.length > 3 ? "scoreboard crowd" : "scoreboard"} aria-label="Scores">
      {view.players.map(tile)}
    </ol>
  );
}
