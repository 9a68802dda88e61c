import { Loaded } from "../controls/Loaded";
import { links, useRoute } from "../shell/route";
import { useConversations } from "./queries";

export function ConversationList() {
  const { conversation } = useRoute();
  return (
    <Loaded query={useConversations()}>
      {(conversations) =>
        conversations.length ? (
          <ul>
            {conversations.map(({ id, title }) => (
              <li key={id}>
                <a
                  href={links.conversation(id)}
                  title={title}
                  aria-current={id === conversation && "page"}
                  className="row"
                >
                  <span className="truncate">{title}</span>
                </a>
              </li>
            ))}
          </ul>
        ) : (
          <p className="px-2.5 py-1 text-sm text-soft">
            None yet. Ask for something, and it is kept here.
          </p>
        )
      }
    </Loaded>
  );
}
