import { Pencil, Plus } from "lucide-react";
import type { Schemas } from "../api/client";
import { Badge } from "../controls/Badge";
import { Button, IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { labelOf, placeOf } from "./hosts";
import { useSetRoles } from "./queries";

type State = { state: Schemas["ModelState"] };

const ROLES = {
  subagent: {
    label: "Reads documents",
    hint: "Each document is read on its own, so a cheaper model saves the most here.",
    none: "The conversation's model",
  },
  fallback: {
    label: "Fallback",
    hint: "It gets the conversation when a model fails or stays busy. The reply says so.",
    none: "None",
  },
};
const EACH_ROLE = Object.keys(ROLES) as (keyof typeof ROLES)[];

export function ModelList({ state, onEdit }: State & { onEdit(one?: Schemas["Connected"]): void }) {
  const { models, roles, problem, from_settings: isFixed } = state;
  return (
    <>
      {problem && <Failure of={{ message: problem }} />}
      <ul aria-label="Models" className="divide-y rounded-xl border px-4 text-sm empty:hidden">
        {models.map((model) => (
          <li key={model.id} className="flex items-center gap-2 py-2.5">
            <span className="min-w-0 flex-1">
              <span className="block font-medium">{model.name}</span>
              <span className="block text-xs text-soft">{placeOf(model)}</span>
            </span>
            {isFixed ? (
              EACH_ROLE.filter((role) => roles[role] === model.id).map((role) => (
                <Badge key={role} tone="quiet">
                  {ROLES[role].label}
                </Badge>
              ))
            ) : (
              <IconButton
                icon={Pencil}
                label={`Change ${labelOf(model, models)}`}
                onClick={() => onEdit(model)}
              />
            )}
          </li>
        ))}
      </ul>
      {isFixed ? (
        <p className="text-sm/6 text-soft">
          The model is set by DABHAND_MODEL where Dabhand runs, so it cannot be changed here. Your
          messages, pictures and the text of your documents are sent to the provider. Other keys in
          the environment, such as OPENAI_API_KEY, are not read.
        </p>
      ) : (
        <>
          <Button onClick={() => onEdit()}>
            <Plus /> Add a model
          </Button>
          {models.length > 1 && <Roles state={state} />}
        </>
      )}
    </>
  );
}

function Roles({ state: { models, roles: saved } }: State) {
  const setting = useSetRoles();
  const roles = setting.isPending ? setting.variables : saved;
  return (
    <div className="space-y-4 border-t pt-4">
      {EACH_ROLE.map((role) => (
        <Field key={role} label={ROLES[role].label} hint={ROLES[role].hint}>
          {(labelled) => (
            <select
              {...labelled}
              className="input"
              value={roles[role] ?? ""}
              onChange={({ target }) => setting.mutate({ ...roles, [role]: target.value || null })}
            >
              <option value="">{ROLES[role].none}</option>
              {models.map((model) => (
                <option key={model.id} value={model.id}>
                  {labelOf(model, models)}
                </option>
              ))}
            </select>
          )}
        </Field>
      ))}
      <Failure of={setting.error} />
    </div>
  );
}
