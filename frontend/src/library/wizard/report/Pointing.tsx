import { Check, MousePointerClick, Plus } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button } from "../../../controls/Button";
import { Loaded } from "../../../controls/Loaded";
import { SAMPLES } from "../steps/materials";
import { Part, Pick } from "./parts";
import { type Sample, useSample, useSamples } from "./queries";
import {
  holderOf,
  isDated,
  isNumber,
  MOST,
  type Offer,
  type PartProps,
  type Value,
  withLabelsOf,
  withoutValue,
  withValue,
} from "./recipe";
import { SampleText } from "./SampleText";

/** The sample in view, and any value that the person has been asked to point at in it. */
export type Seeking = { file?: string; value?: string };

type Props = PartProps & {
  conversation: string;
  seeking: Seeking;
  onSeek: (seeking: Seeking) => void;
};

type News = { text: string; instead?: { of: Value; offer: Offer } };

const MOST_SUGGESTED = 16;

export function Pointing({ conversation, recipe, onChange, seeking, onSeek }: Props) {
  const { paths } = useSamples(conversation);
  const file = paths.find((path) => path === seeking.file) ?? paths[0] ?? "";
  const sought = recipe.values.find(({ id }) => id === seeking.value);
  const query = useSample(conversation, file);
  const [news, setNews] = useState<News>();
  const prompt = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (seeking.value) prompt.current?.focus();
  }, [seeking]);

  function teach(value: Value, offers: Offer[]) {
    const offer = offers.find((one) => fits(one.value, value));
    if (!offer) return setNews({ text: `That is not the same kind of thing as ${value.name}.` });
    onChange(withLabelsOf(recipe, value, offer.value));
    onSeek({ file });
    setNews({ text: `${value.name} is now also read from “${offer.value.labels[0]}”.` });
  }

  function add([offer, other]: Offer[], to = recipe) {
    if (!offer) return;
    const holder = holderOf(to, offer.value);
    if (holder) {
      onChange(withLabelsOf(to, holder, offer.value));
      return setNews({ text: `${holder.name} is in the report already.` });
    }
    if (to.values.length >= MOST.values) {
      return setNews({ text: `A report reads up to ${MOST.values} values. Remove one first.` });
    }
    onChange(withValue(to, offer));
    const text = `Added ${offer.value.is_column ? "the column " : ""}${offer.value.name}.`;
    setNews({ text, instead: other && { of: offer.value, offer: other } });
  }

  function suggestions({ offers, suggested }: Sample) {
    const some = suggested.flatMap((at) => offers[at] ?? []).slice(0, MOST_SUGGESTED);
    return (
      <ul aria-label="Suggestions" className="flex flex-wrap gap-2 empty:hidden">
        {some.map((offer) => {
          const holder = holderOf(recipe, offer.value);
          return (
            <li key={offer.value.id} className="max-w-full">
              <button
                type="button"
                aria-label={`${holder ? "Added" : "Add"} ${offer.value.name}`}
                onClick={() => add([offer])}
                className={`flex h-9 max-w-full items-center gap-1.5 rounded-full border px-3 text-sm ${holder ? "border-accent bg-accent/10" : "bg-card hover:border-accent"}`}
              >
                {holder ? <Check className="text-accent" /> : <Plus className="text-accent" />}
                <span className="truncate font-medium">{offer.value.name}</span>{" "}
                <span className="max-w-32 truncate text-soft">{offer.example}</span>
              </button>
            </li>
          );
        })}
      </ul>
    );
  }

  const instead = news?.instead;
  return (
    <Part title="Point at what matters" text="Click a value, or the heading of a column.">
      {query.data && !sought && suggestions(query.data)}
      <div className="card overflow-hidden">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b bg-panel p-2.5 text-sm">
          <Pick
            label="Sample"
            options={paths.map((path) => [path, path.slice(SAMPLES.length)])}
            chosen={file}
            onPick={(file) => onSeek({ ...seeking, file })}
          />
          <div ref={prompt} tabIndex={-1} role="status" className="flex-1 basis-56 outline-none">
            {sought && (
              <p className="flex items-center gap-2">
                <MousePointerClick className="text-accent" />
                <span>
                  Click <b className="font-semibold">{sought.name}</b> in this sample.
                </span>
              </p>
            )}
            {news?.text}{" "}
            {instead && !sought && (
              <button
                type="button"
                className="link"
                onClick={() => add([instead.offer], withoutValue(recipe, instead.of))}
              >
                Take {instead.offer.value.is_column ? "its whole column" : "only that cell"} instead
              </button>
            )}
          </div>
          {sought && <Button onClick={() => onSeek({ file })}>Cancel</Button>}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button. */}
        <div tabIndex={0} className="max-h-96 space-y-2 overflow-auto p-4 text-sm/7">
          <Loaded query={query}>
            {(sample) => (
              <SampleText
                sample={sample}
                isTaken={({ value }) => Boolean(holderOf(recipe, value))}
                onPoint={(offers) => (sought ? teach(sought, offers) : add(offers))}
              />
            )}
          </Loaded>
        </div>
      </div>
    </Part>
  );
}

/** Anything can be read as text. */
function fits(offered: Value, value: Value): boolean {
  const isAlike = isDated(value) ? offered.kind === value.kind : isNumber(offered);
  return offered.is_column === value.is_column && (isAlike || value.kind === "text");
}
