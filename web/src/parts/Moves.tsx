import type { VNode } from "preact";
import { Button } from "./Button";

const SHORTCUTS: Record<string, string> = { stop: "s", roll: "r", bus: "b" };

interface Props {
  /** Each action of the rules, with its words. */
  all: [string, string][];
  legal: string[];
  onChoose: (action: string) => void;
}

/** Every action keeps its place, legal or not, so that none moves under the finger. */
export function Moves({ all, legal, onChoose }: Props): VNode {
  return (
    <div class="row moves">
      {all.map(([action, words]) => (
        <Button
          key={action}
          look={`button ${action}`}
          shortcut={SHORTCUTS[action]}
          isAllowed={legal.includes(action)}
          onPress={() => onChoose(action)}
        >
          {words}
        </Button>
      ))}
    </div>
  );
}
