import type { Schemas } from "../../api/client";
import { Section } from "../layout";

type Score = Schemas["Score"];

const NAMES = { this: "This version", published: "Last published", none: "No skill" };
const COLUMNS: Record<string, (score: Score) => string> = {
  Passed: ({ passed, failed, not_run, pass_rate }) =>
    `${Math.round(100 * (pass_rate ?? 0))}% (${passed} of ${passed + failed}${not_run ? `, ${not_run} not run` : ""})`,
  Tokens: ({ tokens }) => tokens.toLocaleString("en"),
  Time: ({ seconds }) => `${seconds.toFixed(1)} s`,
};

export function Comparison({ scores }: { scores: Score[] }) {
  return (
    <Section
      title="Comparison"
      text="Each was given this version’s tasks. Tokens are what a model charges by."
    >
      <div className="card">
        <table className="w-full text-left text-sm [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2.5">
          <thead className="text-soft">
            <tr>
              {["With", ...Object.keys(COLUMNS)].map((heading) => (
                <th key={heading} scope="col" className="font-medium">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {scores.map((score) => (
              <tr key={score.of} className="border-t tabular-nums">
                <th scope="row" className="font-medium">
                  {NAMES[score.of]}
                </th>
                {score.pass_rate === null ? (
                  <td colSpan={3} className="text-soft">
                    Not run. {score.why_not_run}
                  </td>
                ) : (
                  Object.entries(COLUMNS).map(([name, cell]) => <td key={name}>{cell(score)}</td>)
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
