import { useDeferredValue, useState } from "react";
import { Button } from "../../../controls/Button";
import { Dialog } from "../../../controls/Dialog";
import { Failure } from "../../../controls/Failure";
import { Waiting } from "../../../controls/Spinner";
import { TextInput } from "../../../controls/TextInput";
import { When } from "../../../controls/When";
import { useConversations } from "../../../conversations/list/queries";

type Props = { onChoose: (conversation: string) => void; onClose: () => void };

export function ConversationChoice({ onChoose, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const found = useConversations(useDeferredValue(typed.trim()));
  return (
    <Dialog title="Which conversation?" onClose={onClose}>
      <TextInput
        type="search"
        aria-label="Search"
        placeholder="Search"
        maxLength={200}
        value={typed}
        onText={setTyped}
      />
      <Failure of={found.error} />
      {found.isPending && <Waiting>Loading…</Waiting>}
      {found.data?.length === 0 && (
        <p className="text-sm/6 text-soft">
          {typed.trim()
            ? "None has those words."
            : "You have none yet. Do the job once in a conversation, then come back."}
        </p>
      )}
      <ul className="max-h-80 overflow-y-auto empty:hidden">
        {found.data?.map(({ id, title, updated_at }) => (
          <li key={id}>
            <button type="button" className="row -outline-offset-2" onClick={() => onChoose(id)}>
              <span className="flex-1 truncate">{title}</span>{" "}
              <span className="shrink-0 text-soft">
                <When at={updated_at} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {found.hasNextPage && (
        <Button look="quiet" busy={found.isFetchingNextPage} onClick={() => found.fetchNextPage()}>
          Show older ones
        </Button>
      )}
    </Dialog>
  );
}
