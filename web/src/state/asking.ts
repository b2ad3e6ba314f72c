// How a question changes. What was entered stays until the user changes it, or is told why it cannot.
import { type Query, type Settings, viewRules, viewTray } from "../library";
import { attempt } from "../outcome";
import { NO_DICE, type Question, withPlayers } from "../question";

/** What has been entered in one of the two ways: as dice, or as counts. */
type Entered = Pick<Query, "dice" | "discards" | "total" | "blasts">;

export interface Asked extends Question {
  /** That of the way which is not shown. */
  otherWay?: Entered;
  /** What the last change had to take away, and why. */
  notice?: string;
}

export type AskingEvent =
  | { kind: "query-changed"; change: Partial<Query> }
  | { kind: "way-chosen"; isCountsOnly: boolean }
  | { kind: "cleared" }
  | { kind: "rules-chosen"; settings: Settings };

const NO_BUS = "These rules have no School Bus, so the ride is taken off. Back brings it back.";
const NO_SUCH_DICE =
  "The dice that were entered cannot lie so now, and are taken off. Back brings them back.";

export function fits({ settings, query }: Question): boolean {
  return !attempt(() => viewTray(settings, query)).problem;
}

/** The question with as much of its turn as its rules and its seat allow. */
function fitted(asked: Asked): Asked {
  if (fits(asked)) return { ...asked, notice: undefined };
  const { query } = asked;
  // Beside dice, a count holds what the bus gave.
  const counts = query.isCountsOnly ? {} : { total: undefined, blasts: undefined };
  const onFoot = { ...asked, query: { ...query, ...counts, bus: undefined, discards: [] }, notice: NO_BUS };
  if (query.bus && fits(onFoot)) return onFoot;
  return { ...asked, query: { ...query, ...NO_DICE }, notice: NO_SUCH_DICE };
}

function inOtherWay(asked: Asked): Asked {
  const { dice, discards, total, blasts, isCountsOnly } = asked.query;
  const { bus, rolls } = asked.query;
  const query = { ...asked.query, ...NO_DICE, ...asked.otherWay, bus, rolls, isCountsOnly: !isCountsOnly };
  return fitted({ ...asked, query, otherWay: { dice, discards, total, blasts } });
}

export function underRules(asked: Asked, settings: Settings): Asked {
  const { fewestPlayers, mostPlayers } = viewRules(settings);
  const players = Math.min(mostPlayers, Math.max(fewestPlayers, asked.query.scores.length));
  const changed = fitted({ ...asked, settings, query: withPlayers(asked.query, players) });
  if (players >= asked.query.scores.length) return changed;
  return { ...changed, notice: `These rules are for ${players} teams. Back brings the others back.` };
}

export function askedAfter(asked: Asked, event: AskingEvent): Asked {
  switch (event.kind) {
    case "query-changed":
      return fitted({ ...asked, query: { ...asked.query, ...event.change } });
    case "way-chosen":
      return event.isCountsOnly === asked.query.isCountsOnly ? asked : inOtherWay(asked);
    case "cleared":
      return { settings: asked.settings, query: { ...asked.query, ...NO_DICE } };
    case "rules-chosen":
      return underRules(asked, event.settings);
  }
}
