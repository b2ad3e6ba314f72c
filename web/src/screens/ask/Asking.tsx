// What the screens whose address is a question have in common.
import type { VNode } from "preact";
import { type Query, type RulesView, type Settings, type TrayView, viewRules, viewTray } from "../../library";
import { attempt } from "../../outcome";
import { RulesButton } from "../../parts/RulesForm";
import { DeadEnd } from "../../parts/Screen";
import { NO_DICE, type Question, readQuestion, withPlayers, writeQuestion } from "../../question";
import { go, linkTo, route } from "../../route";

export interface Asking extends Question {
  rules: RulesView;
  tray: TrayView;
  rulesButton: VNode;
  /** Whether the dice would still be possible after a change. */
  allows: (change: Partial<Query>) => boolean;
  change: (change: Partial<Query>) => void;
}

function read(path: string): Asking {
  const { settings, query } = readQuestion(route.value.parameters);
  const show = (question: Question): void => go(linkTo(path, writeQuestion(question)));
  const fits = (question: Question): boolean =>
    !attempt(() => viewTray(question.settings, question.query)).problem;
  const changeRules = (changed: Settings): void => {
    const { fewestPlayers, mostPlayers } = viewRules(changed);
    const seated = withPlayers(query, Math.min(mostPlayers, Math.max(fewestPlayers, query.scores.length)));
    const kept = { settings: changed, query: { ...seated, bus: undefined, discards: [], rolls: undefined } };
    show(fits(kept) ? kept : { settings: changed, query: { ...seated, ...NO_DICE } });
  };
  const rules = viewRules(settings);
  return {
    settings,
    query,
    rules,
    tray: viewTray(settings, query),
    rulesButton: <RulesButton name={rules.name} settings={settings} onChange={changeRules} />,
    allows: (change) => fits({ settings, query: { ...query, ...change } }),
    change(change) {
      // A seat with fewer rolls, say, cannot have the dice of another.
      const changed = { settings, query: { ...query, ...change } };
      show(fits(changed) ? changed : { settings, query: { ...changed.query, ...NO_DICE } });
    },
  };
}

export function WithQuestion({ path, Shown }: { path: string; Shown: (asking: Asking) => VNode }): VNode {
  const { value: asking, problem } = attempt(() => read(path));
  if (asking) return <Shown {...asking} />;
  return (
    <DeadEnd
      title="Bad link"
      problem={`This link cannot be opened. ${problem}`}
      way={[linkTo(path), "Start afresh"]}
    />
  );
}
