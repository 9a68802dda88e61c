import { AssistantRuntimeProvider } from "@assistant-ui/react";
import type { Schemas } from "../api/client";
import { Loaded } from "../controls/Loaded";
import { FilesButton } from "../files/FilesButton";
import { Header } from "../shell/Header";
import { SandboxBanner } from "../status/SandboxBanner";
import { useDraft } from "./composer/useDraft";
import { ConversationMenu } from "./list/ConversationMenu";
import { SIGNS, useActivity, useConversation } from "./list/queries";
import { useMessages } from "./queries";
import { Thread } from "./Thread";
import { useChatRuntime } from "./useChatRuntime";
import { useFound } from "./useFound";

const NO_MESSAGES: Schemas["Message"][] = [];

export function Chat({ conversation }: { conversation?: string }) {
  const messages = useMessages(conversation);
  const runtime = useChatRuntime(conversation, messages.data ?? NO_MESSAGES);
  const about = useConversation(conversation).data;
  const activity = useActivity()[conversation ?? ""];
  const found = useFound();
  useDraft(runtime, conversation);
  return (
    <AssistantRuntimeProvider runtime={runtime}>
      <Header title={about?.title} news={activity && SIGNS[activity]}>
        {about?.title && (
          <>
            <FilesButton />
            <ConversationMenu conversation={about} />
          </>
        )}
      </Header>
      <SandboxBanner />
      {conversation && !messages.data ? (
        <div className="m-auto p-4">
          <Loaded query={messages}>{() => null}</Loaded>
        </div>
      ) : (
        <Thread isEmpty={!messages.data?.length} found={found} />
      )}
    </AssistantRuntimeProvider>
  );
}
