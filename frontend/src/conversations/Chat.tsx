import { AssistantRuntimeProvider } from "@assistant-ui/react";
import type { Schemas } from "../api/client";
import { Loaded } from "../controls/Loaded";
import { FilesButton } from "../files/FilesButton";
import { Header } from "../shell/Header";
import { SandboxBanner } from "../status/SandboxBanner";
import { useConversations, useMessages } from "./queries";
import { Thread } from "./Thread";
import { useChatRuntime } from "./useChatRuntime";

const NO_MESSAGES: Schemas["Message"][] = [];

export function Chat({ conversation }: { conversation?: string }) {
  const messages = useMessages(conversation);
  const runtime = useChatRuntime(conversation, messages.data ?? NO_MESSAGES);
  const title = useConversations().data?.find(({ id }) => id === conversation)?.title;
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Header title={title}>{title && <FilesButton />}</Header>
      <SandboxBanner />
      {conversation && !messages.data ? (
        <div className="m-auto p-4">
          <Loaded query={messages}>{() => null}</Loaded>
        </div>
      ) : (
        <Thread isEmpty={!messages.data?.length} />
      )}
    </AssistantRuntimeProvider>
  );
}
