import { Choices } from "../../../controls/Choices";
import { Disclosure } from "../../../controls/Disclosure";
import { Field } from "../../../controls/Field";
import { Lines } from "../../../controls/Lines";
import { TextInput } from "../../../controls/TextInput";
import { Ticks } from "../../../controls/Ticks";
import { counted } from "../../../wording";
import { FurtherList } from "./FurtherList";
import { entriesOf, type Setting, type Value } from "./settings";

type Props = { setting: Setting; usual: string; onValue: (value: Value) => void };

export function SettingField(props: Props) {
  const { setting, usual, onValue } = props;
  const { kind, label, hint, choices = [] } = setting;
  const text = String(setting.value ?? usual);
  if (kind === "labels") return <Labels {...props} />;
  if (kind === "choice") {
    const names = Object.fromEntries(choices.map((choice) => [choice, choice]));
    return (
      <div className="space-y-1.5">
        <p className="text-sm font-medium">{label}</p>
        <Choices label={label} names={names} chosen={text} onChoose={onValue} />
      </div>
    );
  }
  if (kind === "choices" || kind === "list") {
    return (
      <fieldset className="min-w-0 space-y-1.5">
        <legend className="text-sm font-medium">{label}</legend>
        {hint && <p className="text-xs/5 text-soft">{hint}</p>}
        {kind === "list" ? (
          <FurtherList {...props} />
        ) : (
          <Ticks choices={choices} ticked={entriesOf(setting)} onTick={onValue} />
        )}
      </fieldset>
    );
  }
  return (
    <Field label={label} hint={hint}>
      {(labelled) => <TextInput {...labelled} value={text} placeholder={usual} onText={onValue} />}
    </Field>
  );
}

/** A figure can have dozens, so each list opens only when it is wanted. */
function Labels({ setting, onValue }: Props) {
  const labels = entriesOf(setting);
  const count = counted(labels.filter((one) => one.trim()).length, "name");
  return (
    <div className="-my-2">
      <Disclosure
        summary={
          <span>
            <span className="font-medium text-ink">{setting.label}</span> · {count}
          </span>
        }
      >
        <p className="pb-1.5 text-xs/5 text-soft">One to a line. Capitals do not matter.</p>
        <Lines
          aria-label={`Names for ${setting.label}`}
          rows={Math.min(labels.length + 1, 8)}
          lines={labels}
          onLines={onValue}
        />
      </Disclosure>
    </div>
  );
}
