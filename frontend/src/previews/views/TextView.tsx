import { useEffect, useRef } from "react";
import { Markdown } from "../../conversations/Markdown";
import { highlight } from "../highlight";
import type { Passage } from "../open";
import { numberIn } from "../passage";
import { Scroller } from "./Scroller";
import type { Viewing } from "./viewing";

type Props = Viewing & { text: string; isMarkdown: boolean };

export function TextView({ text, isMarkdown, passage, onMissed }: Props) {
  const root = useRef<HTMLElement>(null);
  const cited = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (!passage || !root.current) return;
    onMissed(!highlight(root.current, isMarkdown ? asDrawn(passage) : passage, cited.current));
  }, [passage, isMarkdown, onMissed]);
  const lines = text.split(/(?<=\n)/);
  const line = (numberIn(passage?.place, "line") ?? 1) - 1;
  return (
    <Scroller ref={root} className="bg-card p-5 sm:p-8">
      {isMarkdown ? (
        <Markdown text={text} isFile />
      ) : (
        <pre className="text-[0.8125rem]/6 whitespace-pre-wrap">
          <span>{lines.slice(0, line).join("")}</span>
          <span ref={cited}>{lines.slice(line).join("")}</span>
        </pre>
      )}
    </Scroller>
  );
}

/** A link's address is in the file, but not among the words shown. */
function asDrawn({ text, pin }: Passage): Passage {
  const drawn = (words: string) => words.replace(/\]\([^)]*\)/g, "");
  return {
    text: drawn(text),
    pin: pin && {
      ...pin,
      before: drawn(pin.before),
      after: drawn(pin.after),
      lead: drawn(pin.lead),
    },
  };
}
