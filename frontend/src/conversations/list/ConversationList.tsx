import { useEffect, useRef } from "react";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { ConversationRow } from "./ConversationRow";
import { byDay } from "./days";
import { useActivity, useConversations } from "./queries";
import { useSearched } from "./SearchBox";

export function ConversationList() {
  const searched = useSearched();
  const list = useConversations(searched);
  const activity = useActivity();
  if (list.isPending) return <Waiting>Loading…</Waiting>;
  return (
    <>
      {byDay(list.data ?? []).map(([day, conversations]) => (
        <div key={day}>
          <h2 className="px-2.5 pt-3 pb-1 text-xs font-medium text-soft">{day}</h2>
          <ul>
            {conversations.map((one) => (
              <ConversationRow key={one.id} conversation={one} activity={activity[one.id]} />
            ))}
          </ul>
        </div>
      ))}
      {list.data?.length === 0 && (
        <p className="px-2.5 py-3 text-sm text-soft">
          {searched
            ? "No conversation has those words. Try fewer."
            : "None yet. Ask for something, and it is kept here."}
        </p>
      )}
      {(!list.data || list.isFetchNextPageError) && (
        <Failure of={list.error}>
          <Button onClick={() => list.refetch()}>Try again</Button>
        </Failure>
      )}
      {list.hasNextPage && !list.isError && (
        <More key={list.data?.length} onReached={list.fetchNextPage} />
      )}
    </>
  );
}

/** The end of the list. Scrolling or tabbing near it brings older conversations. */
function More({ onReached }: { onReached: () => void }) {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const watch = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && onReached());
    if (end.current) watch.observe(end.current);
    return () => watch.disconnect();
  }, [onReached]);
  return <div ref={end} className="invisible -mt-40 h-40" />;
}
