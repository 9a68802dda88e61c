import { Switch } from "../../../controls/Switch";
import { Clauses, optionsOf, Part, Pick } from "./parts";
import { isDated, isNumber, MOST, namesOf, type PartProps } from "./recipe";

const PERIODS = {
  "": "whatever period fits",
  day: "day",
  week: "week",
  month: "month",
  quarter: "quarter",
  year: "year",
};
const CHARTS = { bar: "a bar chart", line: "a line chart", pie: "a pie chart", none: "no chart" };

export function Groups({ recipe, onChange }: PartProps) {
  const { groups, totals, period } = recipe;
  const values = recipe.values.filter((one) => !isNumber(one));
  const dates = values.filter(isDated);
  const next = values.find(({ id }) => groups.every(({ by }) => by !== id)) ?? dates[0];
  function add() {
    if (!next) return;
    const chart = isDated(next) ? "line" : "bar";
    onChange({ ...recipe, groups: [...groups, { by: next.id, per: null, chart, charted: "" }] });
  }
  return (
    <Part
      id="groups"
      title="Groups and charts"
      text={values.length ? undefined : "To group the totals, point at a date or a name."}
    >
      <Clauses
        noun="grouping"
        items={groups}
        onItems={(groups) => onChange({ ...recipe, groups })}
        onAdd={next && groups.length < MOST.groups ? add : undefined}
      >
        {({ by, per, chart, charted }, change) => (
          <>
            By
            <Pick
              label="By"
              options={namesOf(values)}
              chosen={by}
              onPick={(by) => change({ by })}
            />
            {dates.some(({ id }) => id === by) && (
              <>
                per
                <Pick
                  label="Per"
                  options={optionsOf(PERIODS)}
                  chosen={per ?? ""}
                  onPick={(per) => change({ per: per || null })}
                />
              </>
            )}
            with
            <Pick
              label="Chart"
              options={optionsOf(CHARTS)}
              chosen={chart}
              onPick={(chart) => change({ chart })}
            />
            {chart !== "none" && totals.length > 1 && (
              <>
                of
                <Pick
                  label="Chart of"
                  options={[
                    ["", chart === "pie" ? "the first total" : "the first two totals"],
                    ...namesOf(totals),
                  ]}
                  chosen={totals.some(({ id }) => id === charted) ? charted : ""}
                  onPick={(charted) => change({ charted })}
                />
              </>
            )}
          </>
        )}
      </Clauses>
      {dates.length > 0 && (
        <div className="flex flex-wrap items-center gap-2 text-sm">
          <Switch
            isOn={Boolean(period)}
            onSwitch={(isOn) => onChange({ ...recipe, period: (isOn && dates[0]?.id) || "" })}
          >
            Ask each time which months to cover
          </Switch>
          {period && dates.length > 1 && (
            <Pick
              label="The date that decides the month"
              options={dates.map(({ id, name }) => [id, `by ${name}`])}
              chosen={period}
              onPick={(period) => onChange({ ...recipe, period })}
            />
          )}
        </div>
      )}
    </Part>
  );
}
