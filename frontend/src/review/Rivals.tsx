import { Sigma } from "lucide-react";
import { Button } from "../controls/Button";
import { inWords } from "../wording";
import type { Case, CaseField } from "./queries";
import type { Sitting } from "./useSitting";

/** Files that disagree, each with the values in which they differ. */
export function Rivals({ shown, sitting }: { shown: Case; sitting: Sitting }) {
  const { files, name } = shown;
  return (
    <div className="space-y-2.5">
      <ul className="card divide-y">
        {files.map((file) => (
          <li key={file.name} className="flex items-center gap-3 p-3.5">
            <div className="min-w-0 flex-1 text-sm/6">
              <p className="font-medium">{file.name}</p>
              {file.fields.filter(differs).map((field) => (
                <p key={field.name} className="text-soft">
                  {inWords(field.name)}{" "}
                  <b className="font-semibold text-ink">{field.found?.text ?? "–"}</b>
                </p>
              ))}
            </div>
            <Button
              aria-label={`Use this one: ${file.name}`}
              onClick={() => sitting.decide({ action: "use", file: file.name })}
            >
              Use this one
            </Button>
          </li>
        ))}
      </ul>
      {shown.actions.includes("add_together") && (
        <div className="flex items-center gap-3">
          <Button onClick={() => sitting.decide({ action: "add_together", file: name })}>
            <Sigma /> Add together
          </Button>
          <p className="text-xs/5 text-soft">{sums(shown)}</p>
        </div>
      )}
    </div>
  );
}

const differs = (field: CaseField) => field.in_question;

function sums({ files }: Case): string {
  const added = (files[0]?.fields ?? []).flatMap(({ name, adds_up }, index) => {
    const values = files.map(({ fields }) => Number(fields[index]?.found?.value));
    const sum = values.reduce((a, b) => a + b, 0);
    return adds_up && !Number.isNaN(sum) ? `${inWords(name)} ${sum.toLocaleString("en")}` : [];
  });
  return added.join(" · ");
}
