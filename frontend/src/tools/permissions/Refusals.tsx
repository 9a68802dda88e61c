import type { Schemas } from "../../api/client";
import { buttonClass } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { Loaded } from "../../controls/Loaded";
import { When } from "../../controls/When";
import { useEntries } from "../../library/queries";
import { links } from "../../shell/route";
import { useDenials } from "../queries";
import { refusalInWords } from "./denials";

export function Refusals() {
  return (
    <section aria-label="Recently refused" className="space-y-2 pt-2">
      <h2 className="px-1 text-xs font-medium text-soft">Recently refused</h2>
      <Loaded query={useDenials()}>
        {(denials) =>
          denials.length ? (
            <ul className="card divide-y">
              {denials.map((denial) => (
                <Refusal key={`${denial.at}${denial.message}`} denial={denial} />
              ))}
            </ul>
          ) : (
            <p className="card p-4 text-sm text-soft">Nothing has been refused.</p>
          )
        }
      </Loaded>
    </section>
  );
}

function Refusal({ denial }: { denial: Schemas["RecordedDenial"] }) {
  const otherwise = denial.tool ? `The tool ${denial.tool}` : "The model’s code";
  const who = denial.skill ? `The skill ${denial.skill}` : otherwise;
  const imported = useEntries().data?.find((one) => one.origin && one.name === denial.skill);
  const summary = (
    <span>
      <span className="block text-ink">
        {who} {refusalInWords(denial)}.
      </span>
      <time dateTime={denial.at} className="text-xs">
        <When at={denial.at} />
      </time>
    </span>
  );
  return (
    <li className="px-4 py-1.5 [&_button]:w-full [&_button]:justify-between">
      <Disclosure summary={summary}>
        <p className="pb-2 text-sm/6 text-soft">
          {denial.message}{" "}
          <a href={links.conversation(denial.conversation)} className="text-accent underline">
            Open the conversation
          </a>
        </p>
        {imported && (
          <a href={links.skill(imported.key)} className={`${buttonClass("plain")} mb-2`}>
            Change what it may do
          </a>
        )}
      </Disclosure>
    </li>
  );
}
