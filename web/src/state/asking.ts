// How a question changes. What was entered stays until the user changes it, or is told why it cannot.
import { type Query, type Settings, viewRules, viewTray } from "../library";
import { attempt } from "../outcome";
import { NO_COUNTS, NO_DICE, type Question, withPlayers } from "../question";

/** What has been entered in one of the two ways: as dice, or as counts. */
export type Entered = Omit<Query, "scores" | "mover" | "isCountsOnly" | "bus" | "rolls">;

export interface Asked extends Question {
  /** That of the way which is not shown. */
  otherWay?: Entered;
  /** The query before a change of rules took something off it. It returns with rules that allow it. */
  shelved?: Query;
  /** What the last change had to take away, and why. */
  notice?: string;
}

export type AskingEvent =
  | { kind: "query-changed"; change: Partial<Query> }
  | { kind: "way-chosen"; isCountsOnly: boolean }
  | { kind: "cleared" }
  | { kind: "rules-chosen"; settings: Settings };

const NO_BUS = "These rules have no School Bus, so the ride is taken off.";
const NO_SUCH_DICE = "The dice that were entered cannot lie so now, and are taken off.";
const BY_BACK = "Back undoes that.";
const BY_THE_RULES = "Choosing the earlier rules again undoes that.";

export function fits({ settings, query }: Question): boolean {
  return !attempt(() => viewTray(settings, query)).problem;
}

/** The question with as much of its turn as its rules and its seat allow. `remedy` says how to get the rest back. */
function fitted(asked: Asked, remedy: string): Asked {
  if (fits(asked)) return { ...asked, notice: undefined };
  const { query } = asked;
  // Beside dice, a count holds what the bus gave.
  const counts = query.isCountsOnly ? {} : NO_COUNTS;
  const onFoot = { ...asked, query: { ...query, ...counts, bus: undefined, discards: [] } };
  if (query.bus && fits(onFoot)) return { ...onFoot, notice: `${NO_BUS} ${remedy}` };
  return { ...asked, query: { ...query, ...NO_DICE }, notice: `${NO_SUCH_DICE} ${remedy}` };
}

/** What was entered in the way that is shown. */
function enteredIn({ scores, mover, isCountsOnly, bus, rolls, ...entered }: Query): Entered {
  return entered;
}

function inOtherWay({ settings, query, otherWay }: Asked): Asked {
  const { bus, rolls, isCountsOnly } = query;
  const switched = { ...query, ...NO_DICE, ...otherWay, bus, rolls, isCountsOnly: !isCountsOnly };
  return fitted({ settings, query: switched, otherWay: enteredIn(query) }, BY_BACK);
}

export function underRules(asked: Asked, settings: Settings): Asked {
  const whole = asked.shelved ?? asked.query;
  const { fewestPlayers, mostPlayers } = viewRules(settings);
  const players = Math.min(mostPlayers, Math.max(fewestPlayers, whole.scores.length));
  const changed = fitted({ ...asked, settings, query: withPlayers(whole, players) }, BY_THE_RULES);
  const notice =
    players < whole.scores.length ? `These rules are for ${players} teams. ${BY_THE_RULES}` : changed.notice;
  return { ...changed, notice, shelved: notice ? whole : undefined };
}

/** Whether these rules allow all that was entered, in either way. */
export function staysWholeUnder(asked: Asked, settings: Settings): boolean {
  const changed = underRules(asked, settings);
  return !changed.notice && !inOtherWay(changed).notice;
}

export function askedAfter(asked: Asked, event: AskingEvent): Asked {
  switch (event.kind) {
    case "query-changed":
      return fitted({ ...asked, shelved: undefined, query: { ...asked.query, ...event.change } }, BY_BACK);
    case "way-chosen":
      return event.isCountsOnly === asked.query.isCountsOnly ? asked : inOtherWay(asked);
    case "cleared":
      return { settings: asked.settings, query: { ...asked.query, ...NO_DICE } };
    case "rules-chosen":
      return underRules(asked, event.settings);
  }
}
