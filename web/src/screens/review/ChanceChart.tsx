import type { VNode } from "preact";
import type { AccountView } from "../../library";

const [WIDTH, HEIGHT] = [340, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 332, 10, 168];
const CROSS = "m-4-4 8 8m0-8-8 8";

/** One player's line stands out and the others' lie behind it, so that any number can be told apart. */
export function ChanceChart({ accounts, chosen }: { accounts: AccountView[]; chosen: AccountView }): VNode {
  const moves = chosen.chances.length - 1;
  const x = (move: number): number => LEFT + ((RIGHT - LEFT) * move) / Math.max(moves, 1);
  const y = (chance: number): number => BOTTOM - (BOTTOM - TOP) * chance;
  const points = ({ chances }: AccountView): string =>
    chances.map((chance, move) => `${x(move)},${y(chance)}`).join(" ");
  const label = `${chosen.name}'s chance through the game, from ${chosen.start.text} to ${chosen.result.text}`;
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {[0, 0.25, 0.5, 0.75, 1].map((chance) => (
        <g key={chance}>
          <path class="rule" d={`M${LEFT} ${y(chance)}H${RIGHT}`} />
          <text x={LEFT - 5} y={y(chance) + 4} text-anchor="end">
            {100 * chance}%
          </text>
        </g>
      ))}
      <text x={LEFT} y={HEIGHT - 5}>
        Start
      </text>
      <text x={RIGHT} y={HEIGHT - 5} text-anchor="end">
        Move {moves}
      </text>
      {accounts.map(
        (account) =>
          account !== chosen && <polyline key={account.name} class="other" points={points(account)} />,
      )}
      <polygon class="area" points={`${LEFT},${BOTTOM} ${points(chosen)} ${x(moves)},${BOTTOM}`} />
      <polyline class="chosen" points={points(chosen)} />
      {chosen.blunders.map((move) => (
        <path key={move} class="blunder" d={`M${x(move)} ${y(chosen.chances[move] ?? 0)}${CROSS}`} />
      ))}
    </svg>
  );
}
