import { TextInput } from "../../../controls/TextInput";
import { Clauses, optionsOf, Part, Pick } from "./parts";
import {
  divides,
  isNumber,
  LONGEST_NAME,
  MOST,
  namesOf,
  type PartProps,
  type Total,
  thingOf,
  thingWith,
  withTotal,
  withTotalChanged,
} from "./recipe";

const WAYS: Record<Total["how"], string> = {
  sum: "the sum of",
  mean: "the average of",
  count: "a count of",
  lowest: "the lowest of",
  highest: "the highest of",
  ratio: "the ratio of",
  percentage: "a percentage:",
};

export function Totals({ recipe, onChange }: PartProps) {
  const { totals, values } = recipe;
  const numbers = namesOf(values.filter(isNumber));
  const things = `${thingOf(recipe)}s`;
  const countable: [string, string][] = [
    ["", `all ${things}`],
    ...values.map((one): [string, string] => [one.id, `${thingWith(one)}s with ${one.name}`]),
  ];
  return (
    <Part
      id="totals"
      title="Totals"
      text={
        totals.length
          ? "Each is a headline figure, and a column of the report’s tables."
          : `Point at a number to total it, or add a total that counts the ${things}.`
      }
    >
      <Clauses
        noun="total"
        items={totals}
        onItems={(totals) => onChange({ ...recipe, totals })}
        onAdd={totals.length < MOST.totals ? () => onChange(withTotal(recipe)) : undefined}
      >
        {(total) => {
          const change = (news: Partial<Total>) => onChange(withTotalChanged(recipe, total, news));
          return (
            <>
              <div className="flex-1 basis-40 sm:max-w-56">
                <TextInput
                  aria-label="Name"
                  maxLength={LONGEST_NAME}
                  value={total.name}
                  onText={(name) => change({ name })}
                />
              </div>
              is
              <Pick
                label="How"
                options={optionsOf(WAYS).filter(([how]) => numbers.length || how === "count")}
                chosen={total.how}
                onPick={(how) => change({ how })}
              />
              <Pick
                label="Of"
                options={total.how === "count" ? countable : numbers}
                chosen={total.of}
                onPick={(of) => change({ of })}
              />
              {divides(total) && (
                <>
                  {total.how === "ratio" ? "to" : "out of"}
                  <Pick
                    label="Divided by"
                    options={numbers}
                    chosen={total.over}
                    onPick={(over) => change({ over })}
                  />
                </>
              )}
            </>
          );
        }}
      </Clauses>
    </Part>
  );
}
