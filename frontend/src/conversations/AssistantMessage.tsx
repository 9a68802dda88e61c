import { type DataMessagePartProps, MessagePrimitive, useAuiState } from "@assistant-ui/react";
import { useRef } from "react";
import { Waiting } from "../controls/Spinner";
import { Answer } from "../figures/Answer";
import { InReply } from "../previews/replyContext";
import { ReplyCard } from "../runs/ReplyCard";
import { isWaiting, NO_REPLY, type Reply, type Step } from "../runs/reply";
import { Steps } from "../runs/Steps";
import { Markdown } from "./Markdown";
import { Outcome } from "./Outcome";
import { ReplyActions } from "./ReplyActions";
import { isUnderWay } from "./turns";
import { useTurn } from "./useChatRuntime";

const PARTS = {
  Text: Markdown,
  Empty: () => null,
  data: {
    by_name: {
      answer: Answer,
      steps: ({ data }: DataMessagePartProps<Step[]>) => <Steps steps={data} />,
    },
  },
};

export function AssistantMessage() {
  const turn = useTurn();
  const isLast = useAuiState(({ message }) => message.isLast);
  const reply = turn.followed?.reply ?? NO_REPLY;
  const { cards, ending } = reply;
  const drawn = useRef<HTMLElement>(null);
  return (
    <MessagePrimitive.Root>
      <article
        ref={drawn}
        aria-label="Reply"
        aria-live={isLast ? "polite" : "off"}
        aria-busy={isUnderWay(turn) && !isWaiting(reply)}
        className="space-y-3.5"
      >
        <InReply value={{ run: turn.run ?? undefined, isUnderWay: isUnderWay(turn) }}>
          <MessagePrimitive.Parts components={PARTS} />
          {cards.map((card) => (
            <ReplyCard key={card.id} card={card} />
          ))}
        </InReply>
        {isUnderWay(turn) && <Pulse reply={reply} outOfTouch={turn.followed?.outOfTouch} />}
        {ending && turn.run && <Outcome ending={ending} run={turn.run} isLast={isLast} />}
      </article>
      <ReplyActions drawn={drawn} />
    </MessagePrimitive.Root>
  );
}

/** A sign of life for the times when no step has a spinner of its own. */
function Pulse({ reply, outOfTouch }: { reply: Reply; outOfTouch?: boolean }) {
  if (outOfTouch) return <Waiting>Lost contact with Dabhand. Reconnecting…</Waiting>;
  const inStep = reply.parts.some((part) => part.kind === "step" && part.state === "working");
  if (inStep || isWaiting(reply)) return null;
  // Words that were on show have gone, as when their figures are being mended.
  const last = reply.parts.at(-1);
  const isRewriting = last?.kind === "passage" && last.isRewritten && !last.text;
  return <Waiting>{isRewriting ? "Writing the answer again…" : "Working…"}</Waiting>;
}
