// Asking in which roll some brains came, where that decides a rescue.
import type { VNode } from "preact";
import { type Doubt, setRescued, type TrayView } from "../../library";
import { Segments } from "../../parts/fields";
import type { Asking } from "./Asking";

/** There is no answer until the player has settled it. */
export function openDoubt(tray: TrayView): Doubt | undefined {
  return tray.doubts.find((doubt) => doubt.isRescued === undefined);
}

export function Rescue({ asking, doubt }: { asking: Asking; doubt: Doubt }): VNode {
  const { settings, query, change } = asking;
  return (
    <div class="field">
      <span class="question">{doubt.question}</span>
      <Segments
        key={doubt.kind}
        label={doubt.question}
        value={String(doubt.isRescued)}
        choices={doubt.answers.map(([isRescued, words]) => [String(isRescued), words])}
        onChange={(isRescued) => change(setRescued(settings, query, doubt.kind, isRescued === "true"))}
      />
    </div>
  );
}
