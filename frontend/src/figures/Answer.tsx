import { Markdown } from "../conversations/Markdown";
import { groupedBy } from "../grouping";
import type { MarkedAnswer } from "../runs/events";
import { InAnswer } from "./AnswerFigure";
import { type Untraced, whyUntraced } from "./numbers";

const MOST_NAMED = 8;

/** A passage of a reply whose numbers were checked. */
export function Answer({ data: answer }: { data: MarkedAnswer }) {
  return (
    <InAnswer value={answer}>
      <Markdown text={answer.marked} />
      {/* In words too, so that the reason depends on neither a pointer nor colour. */}
      {answer.untraced.length > 0 && (
        <p role="note" className="text-sm text-caution">
          Not traced to a source: {reasons(answer.untraced)}
        </p>
      )}
    </InAnswer>
  );
}

function reasons(untraced: Untraced[]): string {
  const each = [...groupedBy(untraced, whyUntraced)].map(([why, numbers]) => {
    const texts = [...new Set(numbers.map(({ text }) => text))];
    const more = texts.length > MOST_NAMED ? ` and ${texts.length - MOST_NAMED} more` : "";
    return `${texts.slice(0, MOST_NAMED).join("; ")}${more} (${why}).`;
  });
  return each.join(" ");
}
