import { useEffect, useRef } from "react";
import { Markdown } from "../../conversations/Markdown";
import { highlight } from "../highlight";
import { numberIn } from "../passage";
import { Scroller } from "./Scroller";
import type { Viewing } from "./viewing";

type Props = Viewing & { text: string; isMarkdown: boolean };

export function TextView({ text, isMarkdown, passage, onMissed }: Props) {
  const root = useRef<HTMLElement>(null);
  const cited = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    // A link's address is in the file, but not among the words shown.
    const words = isMarkdown ? passage?.text.replace(/\]\([^)]*\)/g, "") : passage?.text;
    if (words && root.current) onMissed(!highlight(root.current, words, cited.current));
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
