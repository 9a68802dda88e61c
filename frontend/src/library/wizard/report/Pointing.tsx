import { MousePointerClick } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../../controls/Button";
import { Loaded } from "../../../controls/Loaded";
import { isSame } from "../draft/merging";
import { SAMPLES } from "../steps/materials";
import { holderOf, type Outcome, taught, toggled } from "./clicks";
import { Part, Pick, showPart } from "./parts";
import { useSample, useSamples } from "./queries";
import type { Offer, PartProps, Recipe } from "./recipe";
import { SampleText } from "./SampleText";
import { Suggestions } from "./Suggestions";

/** The sample in view, and any value that the person has been asked to point at in it. */
export type Seeking = { file?: string; value?: string };

type Props = PartProps & {
  conversation: string;
  seeking: Seeking;
  onSeek: (seeking: Seeking) => void;
};

export function Pointing({ conversation, recipe, onChange, seeking, onSeek }: Props) {
  const { paths } = useSamples(conversation);
  const file = paths.find((path) => path === seeking.file) ?? paths[0] ?? "";
  const sought = recipe.values.find(({ id }) => id === seeking.value);
  const query = useSample(conversation, file);
  const [last, setLast] = useState<Outcome & { before: Recipe }>();
  // After any other change, to undo it would lose that too.
  const news = last && isSame(last.recipe, recipe) ? last : undefined;

  useEffect(() => {
    if (!seeking.value) return;
    setLast(undefined);
    showPart("pointing");
  }, [seeking]);

  function point(offers: Offer[], before = recipe) {
    const inSample = query.data?.offers ?? [];
    const outcome = sought ? taught(before, sought, offers) : toggled(before, offers, inSample);
    setLast({ ...outcome, before });
    if (outcome.recipe === before) return;
    onChange(outcome.recipe);
    onSeek({ file });
  }

  const offering = { isTaken: (offer: Offer) => Boolean(holderOf(recipe, offer)), onPoint: point };
  const instead = news?.instead;
  return (
    <Part id="pointing" title="Point at what matters">
      <div className={`card overflow-hidden ${sought ? "border-accent" : ""}`}>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b bg-panel p-2.5 text-sm">
          <div className="w-full sm:w-52 *:w-full *:truncate">
            <Pick
              label="Sample"
              options={paths.map((path) => [path, path.slice(SAMPLES.length)])}
              chosen={file}
              onPick={(file) => onSeek({ ...seeking, file })}
            />
          </div>
          {/* It has room for two lines, so that the sample stays still under the pointer. */}
          <div className="flex min-h-10 flex-1 basis-40 items-center gap-2">
            <MousePointerClick className="text-accent" />
            <p role="status" className="space-x-2">
              <span>
                {news?.text}{" "}
                {sought ? (
                  <b className="font-semibold">Click {sought.name} in this sample.</b>
                ) : (
                  !news && "Click each value that the report needs, or a column’s heading."
                )}
              </span>
              {news && news.recipe !== news.before && (
                <button type="button" className="link" onClick={() => onChange(news.before)}>
                  Undo
                </button>
              )}
              {instead && (
                <button
                  type="button"
                  className="link"
                  onClick={() => point([instead], news.before)}
                >
                  Take only that cell
                </button>
              )}
            </p>
          </div>
          {sought && <Button onClick={() => onSeek({ file })}>Cancel</Button>}
        </div>
        {query.data ? (
          <SampleText key={file} sample={query.data} {...offering} />
        ) : (
          <div className="min-h-40 p-4">
            <Loaded query={query}>{() => null}</Loaded>
          </div>
        )}
      </div>
      {query.data && <Suggestions sample={query.data} {...offering} />}
    </Part>
  );
}
