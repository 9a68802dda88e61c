import type { Schemas } from "../../../api/client";
import { Clauses, Part, Pick } from "./parts";
import { isDated, isNumber, MOST, namesOf, type PartProps, type Value } from "./recipe";

type Check = Schemas["ReportCheck-Output"];

export function Checks({ recipe, onChange }: PartProps) {
  const { checks, values } = recipe;
  const first = values.find(isNumber) ?? values[0];
  const add = () => first && onChange({ ...recipe, checks: [...checks, checkOf(first)] });
  return (
    <Part
      id="checks"
      title="Checks"
      text="Optional: whatever fails one goes to review, and the totals wait for it."
    >
      <Clauses
        noun="check"
        items={checks}
        onItems={(checks) => onChange({ ...recipe, checks })}
        onAdd={checks.length < MOST.checks ? add : undefined}
      >
        {({ kind, of, other, least, most }, change) => {
          const value = values.find(({ id }) => id === of);
          const others = values.filter((one) => one !== value);
          const alike = others.filter(value && isDated(value) ? isDated : isNumber);
          const pick = (id: string) => values.filter((one) => one.id === id).map(checkOf)[0];
          return (
            <>
              <Pick
                label="Value"
                options={namesOf(values)}
                chosen={of}
                onPick={(id) => change(pick(id) ?? {})}
              />
              <Pick
                label="Check"
                options={kindsFor(value, alike.length > 0)}
                chosen={kind}
                onPick={(kind) =>
                  change({ kind, other: (kind === "not_above" && alike[0]?.id) || "" })
                }
              />
              {kind === "range" ? (
                <>
                  <Limit
                    key={`from ${of}`}
                    label="Least"
                    is={least}
                    onIs={(least) => change({ least })}
                  />
                  and
                  <Limit
                    key={`to ${of}`}
                    label="Most"
                    is={most}
                    onIs={(most) => change({ most })}
                  />
                </>
              ) : (
                <Pick
                  label={kind === "unique" ? "Within" : "Compared with"}
                  options={kind === "unique" ? scopes(others) : namesOf(alike)}
                  chosen={other}
                  onPick={(other) => change({ other })}
                />
              )}
            </>
          );
        }}
      </Clauses>
    </Part>
  );
}

function checkOf(value: Value): Check {
  const plain = { of: value.id, other: "", least: null, most: null };
  return isNumber(value) ? { ...plain, kind: "range", least: 0 } : { ...plain, kind: "unique" };
}

function kindsFor(value: Value | undefined, hasAlike: boolean): [Check["kind"], string][] {
  const kinds: [Check["kind"], string][] = [];
  if (value && isNumber(value)) kinds.push(["range", "must be between"]);
  if (value && value.kind !== "text" && hasAlike) {
    kinds.push(["not_above", isDated(value) ? "must not be after" : "must not be above"]);
  }
  return [...kinds, ["unique", "must not come twice"]];
}

function scopes(others: Value[]): [string, string][] {
  return [
    ["", "at all"],
    ...others.map((one): [string, string] => [one.id, `for one ${one.name}`]),
  ];
}

function Limit(props: { label: string; is: number | null; onIs: (is: number | null) => void }) {
  return (
    <input
      type="number"
      step="any"
      aria-label={props.label}
      placeholder="No limit"
      className="input w-28"
      value={props.is ?? ""}
      onChange={({ target }) => props.onIs(target.value === "" ? null : target.valueAsNumber)}
    />
  );
}
