import { create } from "zustand";

const TOOLS_PARTS = ["all", "servers", "secrets", "permissions"] as const;

export type ToolsPart = (typeof TOOLS_PARTS)[number];

type Route = {
  view: "chat" | "drive" | "tools";
  part?: ToolsPart;
  conversation?: string;
  /** Counts moves between views. A new chat that gets its id is still the same visit. */
  visit: number;
};

export const links = {
  newChat: "#/",
  drive: "#/drive",
  tools: (part: ToolsPart) => (part === "all" ? "#/tools" : `#/tools/${part}`),
  conversation: (id: string) => `#/c/${id}`,
};

function read(visit: number): Route {
  const conversation = location.hash.match(/^#\/c\/([\w-]+)$/)?.[1];
  const part = TOOLS_PARTS.find((one) => location.hash === links.tools(one));
  const view = part ? "tools" : location.hash === links.drive ? "drive" : "chat";
  return { view, part, conversation, visit };
}

export const useRoute = create(() => read(0));

addEventListener("hashchange", () => useRoute.setState(({ visit }) => read(visit + 1)));

/** Put a conversation that has just been made in the address, so that a reload finds it. */
export function settleOn(conversation: string) {
  history.replaceState(null, "", links.conversation(conversation));
  useRoute.setState(({ visit }) => read(visit));
}
