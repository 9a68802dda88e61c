import {
  type AppendMessage,
  MessageNotSentError,
  useAuiState,
  useExternalStoreRuntime,
} from "@assistant-ui/react";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import type { Schemas } from "../api/client";
import { refreshDrive } from "../drive/queries";
import { refreshFiles } from "../files/queries";
import { useIsUploading } from "../files/uploads";
import type { Asked } from "../runs/events";
import { openQuestion } from "../runs/questions";
import { useReplies } from "../runs/useReplies";
import { warnOfFailure } from "../shell/Notices";
import { refreshTools } from "../tools/queries";
import { refreshActivity } from "./list/queries";
import { currentConversation, editMessage, STARTING, sendAnswer, sendMessage } from "./queries";
import { asThreadMessage, isUnderWay, type Turn } from "./turns";

/** The conversation's unfinished run, and what it has asked, if anything. */
type UnderWay = { run: string | null; question?: Asked };

export function useChatRuntime(conversation: string | undefined, messages: Schemas["Message"][]) {
  const runs = useMemo(() => messages.flatMap(({ run }) => run ?? []), [messages]);
  const replies = useReplies(runs);
  const turns = useMemo(
    () => messages.map((one): Turn => (one.run ? { ...one, followed: replies[one.run] } : one)),
    [messages, replies],
  );
  const last = turns.at(-1);
  const running = last && isUnderWay(last) ? last.run : null;
  const question = running && last?.followed ? openQuestion(last.followed.reply) : undefined;
  const isUploading = useIsUploading(conversation);
  const isStarting = useIsMutating({ mutationKey: STARTING }) > 0;

  // A run may have brought files from the drive, and changed the folder last used.
  useEffect(() => {
    if (!running || !conversation) return;
    return () =>
      void Promise.all([
        refreshFiles(conversation),
        refreshDrive(),
        refreshTools(),
        refreshActivity(),
      ]);
  }, [running, conversation]);

  const send = useMutation({
    mutationKey: STARTING,
    mutationFn: (message: AppendMessage) => deliver(message, question),
    onError: warnOfFailure,
  });
  const submit = (message: AppendMessage) =>
    send.mutateAsync(message).catch(() => {
      throw new MessageNotSentError(); // It puts the words back where they were typed.
    });

  return useExternalStoreRuntime({
    messages: turns,
    convertMessage: asThreadMessage,
    // To assistant-ui a run that waits is not running, or it would not let the answer be sent.
    isRunning: Boolean(running) && !question,
    isSendDisabled: isUploading || isStarting,
    extras: useMemo((): UnderWay => ({ run: running, question }), [running, question]),
    onNew: submit,
    onEdit: submit,
  });
}

async function deliver({ content, sourceId }: AppendMessage, question?: Asked) {
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (question && sourceId) throw new Error("Answer the question, or stop, before you resend.");
  const id = await currentConversation();
  if (question) return sendAnswer(id, question, text);
  return sourceId ? editMessage(id, sourceId, text) : sendMessage(id, text);
}

export function useUnderWay(): UnderWay {
  return useAuiState(({ thread }) => thread.extras as UnderWay);
}

export function useCanStartRun(): boolean {
  const isSendDisabled = useAuiState(({ thread }) => thread.isSendDisabled);
  return !useUnderWay().run && !isSendDisabled;
}

export function useTurn(): Turn {
  return useAuiState(({ message }) => message.metadata.custom.turn as Turn);
}
