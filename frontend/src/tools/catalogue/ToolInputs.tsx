import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { inWords } from "../../wording";
import { type Filled, groupsIn, type ToolField, typedIn } from "./fields";
import { labelOf, ToolInput } from "./ToolInput";

type Props = { fields: ToolField[]; filled: Filled; onFill: (filled: Filled) => void };

/** Where there are more optional fields than this, they are folded away. */
const FEW = 4;

export function ToolInputs({ fields, filled, onFill }: Props) {
  const optional = fields.filter(({ isRequired }) => !isRequired);
  const folded = optional.length > FEW && optional.length < fields.length ? optional : [];

  function input(field: ToolField) {
    const { name, control } = field;
    const fill = (value: Filled[string]) => onFill({ ...filled, [name]: value });
    return control === "group" || control === "groups" ? (
      <Groups key={name} field={field} groups={groupsIn(filled, field)} onGroups={fill} />
    ) : (
      <ToolInput key={name} field={field} text={typedIn(filled, name)} onText={fill} />
    );
  }

  return (
    <div className="space-y-3">
      {fields.filter((field) => !folded.includes(field)).map(input)}
      {folded.length > 0 && (
        <Disclosure summary="More options">
          <div className="space-y-3">{folded.map(input)}</div>
        </Disclosure>
      )}
    </div>
  );
}

type GroupsProps = { field: ToolField; groups: Filled[]; onGroups: (groups: Filled[]) => void };

function Groups({ field, groups, onGroups }: GroupsProps) {
  const isList = field.control === "groups";
  const name = inWords(field.name);
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="text-sm font-medium">{labelOf(field)}</legend>
      <p className="text-xs/5 text-soft empty:hidden">{field.about}</p>
      {groups.map((group, at) => (
        <fieldset
          // biome-ignore lint/suspicious/noArrayIndexKey: an entry is known only by its place.
          key={at}
          aria-label={`${name} ${at + 1}`}
          className="flex min-w-0 gap-1 rounded-xl border p-3"
        >
          <div className="min-w-0 flex-1">
            <ToolInputs
              fields={field.parts()}
              filled={group}
              onFill={(now) => onGroups(groups.with(at, now))}
            />
          </div>
          {(isList || !field.isRequired) && (
            <IconButton
              icon={Trash2}
              label={`Remove ${name} ${at + 1}`}
              onClick={() => onGroups(groups.toSpliced(at, 1))}
            />
          )}
        </fieldset>
      ))}
      {(isList || !groups.length) && (
        <Button onClick={() => onGroups([...groups, {}])}>
          <Plus /> {isList ? `Add to ${name}` : `Fill in ${name}`}
        </Button>
      )}
    </fieldset>
  );
}
