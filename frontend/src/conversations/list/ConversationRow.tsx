import { useId } from "react";
import type { Schemas } from "../../api/client";
import { Spinner } from "../../controls/Spinner";
import { links, useRoute } from "../../shell/route";
import { ConversationMenu } from "./ConversationMenu";
import { type Activity, SIGNS } from "./queries";

type Props = { conversation: Schemas["Listed"]; activity?: Activity };

export function ConversationRow({ conversation, activity }: Props) {
  const { id, title, snippet } = conversation;
  const isOpen = useRoute((route) => route.view === "chat" && route.conversation === id);
  const name = useId();
  return (
    <li className="group flex rounded-lg hover:bg-ink/5 has-aria-[current=page]:bg-ink/8">
      <a
        href={links.conversation(id, snippet?.message)}
        title={title}
        aria-current={isOpen && "page"}
        className="min-w-0 flex-1 rounded-lg py-2 pl-2.5 text-sm"
      >
        <span className="flex items-center gap-2">
          {activity && <Sign activity={activity} />}
          <span id={name} dir="auto" className="truncate">
            {title}
          </span>
        </span>
        {snippet && (
          <span dir="auto" className="mt-0.5 line-clamp-2 text-xs text-soft">
            {snippet.before}
            <mark className="rounded-sm bg-accent/20 text-ink">{snippet.found}</mark>
            {snippet.after}
          </span>
        )}
      </a>
      <div className={isOpen ? undefined : "on-hover"}>
        <ConversationMenu conversation={conversation} describedBy={name} />
      </div>
    </li>
  );
}

function Sign({ activity }: { activity: Activity }) {
  const label = SIGNS[activity];
  return (
    <span role="img" aria-label={label} title={label} className="shrink-0 text-soft">
      {activity === "waiting" ? (
        <span className="m-1 block size-2 rounded-full bg-accent" />
      ) : (
        <Spinner />
      )}
    </span>
  );
}
