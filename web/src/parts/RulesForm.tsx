import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { changeRule, type Field, type Settings, viewRules } from "../library";
import { attempt } from "../outcome";
import { linkTo, route } from "../route";
import { dispatch, state } from "../state/store";
import { Button } from "./Button";
import { NumberField, SelectField } from "./fields";
import { Icon } from "./Icon";
import { Problem } from "./Problem";
import { Sheet } from "./Sheet";

interface Props {
  settings: Settings;
  onChange: (settings: Settings) => void;
}

export function RulesForm({ settings, onChange }: Props): VNode {
  const [refusal, setRefusal] = useState<{ key?: string; problem?: string }>({});
  const { form } = viewRules(settings);
  const control = ({ key, label, value, choices, range }: Field): VNode => {
    const answer = (given: string | number): void => {
      const changed = attempt(() => changeRule(settings, key, String(given)));
      setRefusal({ key, problem: changed.problem });
      if (changed.value) onChange(changed.value);
    };
    const field = range ? (
      <NumberField label={label} value={Number(value)} least={range[0]} most={range[1]} onChange={answer} />
    ) : (
      <SelectField label={label} value={value} choices={choices} onChange={answer} />
    );
    return (
      <Fragment key={key}>
        {field}
        <Problem text={refusal.key === key ? refusal.problem : undefined} />
      </Fragment>
    );
  };
  return (
    <>
      {form.filter((field) => !field.isHouseRule).map(control)}
      <details>
        <summary>House rules</summary>
        <div class="stack">{form.filter((field) => field.isHouseRule).map(control)}</div>
      </details>
    </>
  );
}

/** The name of the rules, which opens their form. Nothing is solved for them until it is closed. */
export function RulesButton({ name, settings, onChange }: Props & { name: string }): VNode {
  const link = linkTo(route.value.path.join("/"), route.value.parameters);
  const form = state.value.rulesForm;
  const draft = form?.link === link ? form.settings : undefined;
  const setDraft = (chosen?: Settings): void =>
    dispatch({ kind: "chose", choice: { rulesForm: chosen && { link, settings: chosen } } });
  const finish = (): void => {
    if (draft && JSON.stringify(draft) !== JSON.stringify(settings)) onChange(draft);
    setDraft(undefined);
  };
  return (
    <>
      <Button look="button chip" label={`Rules: ${name}`} onPress={() => setDraft(settings)}>
        <Icon name="rules" />
        <span>{name}</span>
      </Button>
      {draft && (
        <Sheet title="Rules" onClose={() => setDraft(undefined)} submit={{ words: "Done", onSubmit: finish }}>
          <RulesForm settings={draft} onChange={setDraft} />
        </Sheet>
      )}
    </>
  );
}
