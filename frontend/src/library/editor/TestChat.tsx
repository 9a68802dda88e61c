import { AssistantRuntimeProvider } from "@assistant-ui/react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Schemas } from "../../api/client";
import { Choices } from "../../controls/Choices";
import { Composer } from "../../conversations/composer/Composer";
import { draftOf } from "../../conversations/composer/drafts";
import { useDraft } from "../../conversations/composer/useDraft";
import { useMessages } from "../../conversations/queries";
import { Thread } from "../../conversations/Thread";
import { useChatRuntime } from "../../conversations/useChatRuntime";
import type { Form } from "../../runs/events";
import { useFollowed } from "../../runs/follow";
import type { Reply } from "../../runs/reply";
import type { Filled } from "../../tools/catalogue/fields";
import { ToolTrial } from "../../tools/catalogue/ToolTrial";
import { FormCard } from "../../workflows/FormCard";
import { KeepAsTest } from "../proof/KeepAsTest";
import type { Skill } from "../queries";

const NO_MESSAGES: Schemas["Message"][] = [];

type Props = {
  id: string;
  skill: string;
  ways: Schemas["WaysIn"];
  filled: Filled;
  onFill: (filled: Filled) => void;
  onRun?: (run: string) => void;
  onKept: (kept: Skill) => void;
};

export function TestChat({
  id,
  skill,
  ways: { tool, form },
  filled,
  onFill,
  onRun,
  onKept,
}: Props) {
  const messages = useMessages(id).data ?? NO_MESSAGES;
  const runtime = useChatRuntime(id, messages);
  const [way, setWay] = useState<"tool" | "chat">(tool && !form ? "tool" : "chat");
  useDraft(runtime, id);

  const run = messages.at(-1)?.run;
  // A run that the form began leaves the suggested request in the box.
  const [suggested] = useState(() => draftOf(id));
  useEffect(() => {
    const { composer } = runtime.thread;
    if (run && composer.getState().text === suggested) composer.setText("");
  }, [run, runtime, suggested]);

  const wentWell = useFollowed((all) => isGood(all[run ?? ""]?.reply));
  const tell = useEffectEvent(() => run && onRun?.(run));
  useEffect(() => void (wentWell && tell()), [wentWell]);

  return (
    <AssistantRuntimeProvider runtime={runtime}>
      {tool && (
        <div className="shrink-0 px-4 pb-3">
          <Choices
            label="How to try it"
            names={{ tool: "Fill in a form", chat: "Ask in a chat" }}
            chosen={way}
            onChoose={setWay}
          />
        </div>
      )}
      {tool && way === "tool" ? (
        <div className="relative flex-1 overflow-y-auto px-4 pb-4">
          <ToolTrial tool={tool} conversation={id} filled={filled} onFill={onFill} />
        </div>
      ) : messages.length ? (
        <Thread isEmpty={false} />
      ) : (
        <div className="relative flex flex-1 flex-col gap-4 overflow-y-auto px-4 pb-4">
          <div className="flex-1 space-y-3">
            <p className="text-sm/6 text-soft">
              Attach any files that it needs, and{form && " fill in its form, or"} ask as you would
              in a conversation.
            </p>
            {form && <FormCard form={form as Form} />}
          </div>
          <Composer isAtFoot />
        </div>
      )}
      {run && wentWell && (
        <div className="shrink-0 border-t px-4 py-2.5">
          <KeepAsTest skill={skill} run={run} onKept={onKept} />
        </div>
      )}
    </AssistantRuntimeProvider>
  );
}

/** A reply that only offers a form has run nothing. */
function isGood(reply?: Reply): boolean {
  if (reply?.ending?.status !== "done") return false;
  const step = reply.parts.findLast((part) => part.kind === "step");
  return step?.state === "done" && !reply.cards.some((card) => card.activityType === "form");
}
