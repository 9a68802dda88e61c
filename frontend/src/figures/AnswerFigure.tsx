import { createContext, type ReactNode, use } from "react";
import type { MarkedAnswer } from "../runs/events";
import { useRoute } from "../shell/route";
import { Mark } from "./Mark";
import { figuresOf, type Placed } from "./numbers";

/** The checked answer that some Markdown belongs to. A model cannot forge a mark by writing one. */
export const InAnswer = createContext<MarkedAnswer | undefined>(undefined);

export const FIGURE_LINK = /^(figure|untraced):(\w+)$/;

/** What `[6,224](figure:f17)` and `[12](untraced:0)` become. */
export function AnswerFigure({ href, children }: { href: string; children: ReactNode }) {
  const answer = use(InAnswer);
  const conversation = useRoute((route) => route.conversation);
  const [, kind, key] = href.match(FIGURE_LINK) ?? [];
  const number: Placed | undefined =
    kind === "figure"
      ? answer?.traced.find(({ figure, text }) => figure === key && text === children)
      : answer?.untraced[Number(key)];
  if (!answer || !conversation || !number) return children;
  return (
    <Mark figures={figuresOf(conversation, answer)} number={number} isOutside>
      {children}
    </Mark>
  );
}
