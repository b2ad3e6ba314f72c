// What the screens whose address is a question have in common.
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Query, type RulesView, type TrayView, viewRules, viewTray } from "../../library";
import { attempt } from "../../outcome";
import { RulesButton } from "../../parts/RulesForm";
import { DeadEnd } from "../../parts/Screen";
import { type Question, readQuestion, writeQuestion } from "../../question";
import { go, keepWithAddress, keptWithAddress, linkTo, route } from "../../route";
import { type AskingEvent, type Entered, fits } from "../../state/asking";
import { type Asker, isSame } from "../../state/events";
import { dispatch, state } from "../../state/store";

export interface Asking extends Question {
  rules: RulesView;
  tray: TrayView;
  rulesButton: VNode;
  notice?: string;
  /** Whether the dice would still be possible after a change. */
  allows: (change: Partial<Query>) => boolean;
  change: (change: Partial<Query>) => void;
  send: (event: AskingEvent) => void;
}

/** The address holds only the way of entering that is shown, but Back must bring back both. */
function keepOtherWay(screen: Asker): void {
  keepWithAddress(state.peek().questions[screen].otherWay);
}

/** The address says what is shown, so that links and Back work. An event changes the state, and then the address. */
function read(screen: Asker, path: string): Asking {
  const question = readQuestion(route.value.parameters);
  const { settings, query } = question;
  const rules = viewRules(settings);
  const held = state.value.questions[screen];
  const send = (event: AskingEvent): void => {
    dispatch({ kind: "asking", screen, event });
    go(linkTo(path, writeQuestion(state.peek().questions[screen])));
    keepOtherWay(screen);
  };
  return {
    settings,
    query,
    rules,
    tray: viewTray(settings, query),
    rulesButton: (
      <RulesButton
        name={rules.name}
        settings={settings}
        onChange={(chosen) => send({ kind: "rules-chosen", settings: chosen })}
      />
    ),
    notice: isSame(held, question) ? held.notice : undefined,
    allows: (change) => fits({ settings, query: { ...query, ...change } }),
    change: (change) => send({ kind: "query-changed", change }),
    send,
  };
}

interface Props {
  screen: Asker;
  path: string;
  Shown: (asking: Asking) => VNode;
}

export function WithQuestion({ screen, path, Shown }: Props): VNode {
  const { value: asking, problem } = attempt(() => read(screen, path));
  useLayoutEffect(() => {
    if (!asking) return;
    const { settings, query } = asking;
    const otherWay = keptWithAddress() as Entered | undefined;
    dispatch({ kind: "link-opened", screen, question: { settings, query, otherWay } });
    keepOtherWay(screen);
    dispatch({ kind: "rules-in-use", settings });
  }, [route.value]);
  if (asking) return <Shown {...asking} />;
  return (
    <DeadEnd
      title="Bad link"
      problem={`This link cannot be opened. ${problem}`}
      way={[linkTo(path), "Start afresh"]}
    />
  );
}
