import { type DataMessagePartProps, MessagePrimitive, useAuiState } from "@assistant-ui/react";
import { Button } from "../controls/Button";
import { Waiting } from "../controls/Spinner";
import { DownloadCard } from "../figures/DownloadCard";
import { type Card, NO_REPLY, type Step } from "../runs/reply";
import { Steps } from "../runs/Steps";
import { openOverlay } from "../shell/overlay";
import { FormCard } from "../workflows/FormCard";
import { Markdown } from "./Markdown";
import { Outcome } from "./Outcome";
import { isUnderWay, type Turn } from "./turns";
import { useTurn } from "./useChatRuntime";

const PARTS = {
  Text: Markdown,
  Empty: () => null,
  data: { by_name: { steps: ({ data }: DataMessagePartProps<Step[]>) => <Steps steps={data} /> } },
};

export function AssistantMessage() {
  const turn = useTurn();
  const isLast = useAuiState(({ message }) => message.isLast);
  const { cards, ending } = turn.followed?.reply ?? NO_REPLY;
  return (
    <MessagePrimitive.Root
      role="article"
      aria-label="Reply"
      aria-live={isLast ? "polite" : "off"}
      aria-busy={isUnderWay(turn)}
      className="space-y-3.5"
    >
      <MessagePrimitive.Parts components={PARTS} />
      {cards.map((card) => (
        <ReplyCard key={card.id} card={card} />
      ))}
      {isUnderWay(turn) && <Pulse followed={turn.followed} />}
      {ending && <Outcome ending={ending} lastRun={(isLast && turn.run) || undefined} />}
    </MessagePrimitive.Root>
  );
}

function ReplyCard({ card }: { card: Card }) {
  switch (card.activityType) {
    case "file":
      return <DownloadCard file={card.content} />;
    case "form":
      return <FormCard form={card.content} />;
    case "connect_model":
      return (
        <Button look="primary" onClick={() => openOverlay({ name: "model" })}>
          Connect a model
        </Button>
      );
  }
}

/** A sign of life for the times when no step has a spinner of its own. */
function Pulse({ followed }: Pick<Turn, "followed">) {
  if (followed?.outOfTouch) return <Waiting>Lost contact with Dabhand. Reconnecting…</Waiting>;
  const inStep = followed?.reply.parts.some(
    (part) => part.kind === "step" && part.state === "working",
  );
  return !inStep && <Waiting>Working…</Waiting>;
}
