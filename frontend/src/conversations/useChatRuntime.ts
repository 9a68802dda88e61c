import {
  type AppendMessage,
  MessageNotSentError,
  useAuiState,
  useExternalStoreRuntime,
} from "@assistant-ui/react";
import { useIsMutating, useMutation } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { about, api, type Schemas } from "../api/client";
import { refreshDrive } from "../drive/queries";
import { refreshFiles } from "../files/queries";
import { useIsUploading } from "../files/uploads";
import { useReplies } from "../runs/useReplies";
import { warn } from "../shell/Notices";
import { refreshTools } from "../tools/queries";
import { currentConversation, STARTING, sendMessage } from "./queries";
import { asThreadMessage, isUnderWay, type Turn } from "./turns";

export function useChatRuntime(conversation: string | undefined, messages: Schemas["Message"][]) {
  const runs = useMemo(() => messages.flatMap(({ run }) => run ?? []), [messages]);
  const replies = useReplies(runs);
  const turns = useMemo(
    () => messages.map((one): Turn => (one.run ? { ...one, followed: replies[one.run] } : one)),
    [messages, replies],
  );
  const last = turns.at(-1);
  const running = last && isUnderWay(last) ? last.run : null;
  const isUploading = useIsUploading(conversation);
  const isStarting = useIsMutating({ mutationKey: STARTING }) > 0;

  // A run may have brought files from the drive, and changed the folder last used.
  useEffect(() => {
    if (!running || !conversation) return;
    return () => void Promise.all([refreshFiles(conversation), refreshDrive(), refreshTools()]);
  }, [running, conversation]);

  const send = useMutation({
    mutationKey: STARTING,
    mutationFn: async (text: string) => sendMessage(await currentConversation(), text),
    onError: (error) => warn(error.message),
  });
  const stop = useMutation({
    mutationFn: (run: string) => api.POST("/api/runs/{id}/stop", about(run)),
    onError: (error) => warn(error.message),
  });

  return useExternalStoreRuntime({
    messages: turns,
    convertMessage: asThreadMessage,
    isRunning: Boolean(running),
    isSendDisabled: isUploading || isStarting,
    async onNew(message) {
      await send.mutateAsync(textOf(message)).catch(() => {
        throw new MessageNotSentError(); // It puts the words back in the composer.
      });
    },
    async onCancel() {
      if (running) stop.mutate(running);
    },
  });
}

export function useCanStartRun(): boolean {
  return useAuiState(({ thread }) => !thread.isRunning && !thread.isSendDisabled);
}

export function useTurn(): Turn {
  return useAuiState(({ message }) => message.metadata.custom.turn as Turn);
}

function textOf({ content }: AppendMessage): string {
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}
