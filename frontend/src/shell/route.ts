import { create } from "zustand";

const TOOLS_PARTS = ["all", "servers", "secrets", "permissions"] as const;

export type ToolsPart = (typeof TOOLS_PARTS)[number];

type Route = {
  view: "chat" | "drive" | "check" | "library" | "tools";
  part?: ToolsPart;
  /** In the Library: its key. */
  skill?: string;
  version?: number;
  conversation?: string;
  /** The one to scroll to, which a search found. */
  message?: string;
  /** Counts moves between views. A new chat that gets its id is still the same visit. */
  visit: number;
};

export const links = {
  newChat: "#/",
  drive: "#/drive",
  check: "#/check",
  library: "#/library",
  importing: "#/library?import",
  skill: (key: string, version?: number) =>
    `#/library/${encodeURIComponent(key)}${version ? `?version=${version}` : ""}`,
  tools: (part: ToolsPart) => (part === "all" ? "#/tools" : `#/tools/${part}`),
  conversation: (id: string, message?: string) => `#/c/${id}${message ? `?at=${message}` : ""}`,
};

function read(visit: number): Route {
  const inLibrary = location.hash.match(/^#\/library(?:\/([^?]*))?(?:\?version=(\d+)|\?.*)?$/);
  if (inLibrary) {
    const [, key = "", version] = inLibrary;
    // Unlike decodeURIComponent, this bears a stray percent sign.
    const skill = new URLSearchParams(`key=${key}`).get("key") || undefined;
    return { view: "library", skill, version: Number(version) || undefined, visit };
  }
  const [, conversation, message] = location.hash.match(/^#\/c\/([\w-]+)(?:\?at=(\w+))?$/) ?? [];
  const part = TOOLS_PARTS.find((one) => location.hash === links.tools(one));
  const isDrive = `${location.hash}/`.startsWith(`${links.drive}/`);
  const isCheck = location.hash === links.check;
  const view = part ? "tools" : isDrive ? "drive" : isCheck ? "check" : "chat";
  return { view, part, conversation, message, visit };
}

export const useRoute = create(() => read(0));

addEventListener("hashchange", () => useRoute.setState(({ visit }) => read(visit + 1)));

/** Go to a new chat if this one is in view. The way back must not lead to it. */
export async function leaveConversation(conversation: string) {
  if (useRoute.getState().conversation === conversation) await leaveFor(links.newChat);
}

/** For when what is in view is no more. */
export async function leaveFor(link: string) {
  if (location.hash === link) return;
  location.replace(link);
  await new Promise((moved) => addEventListener("hashchange", moved, { once: true }));
}

/** Put a conversation that has just been made in the address, so that a reload finds it. */
export function settleOn(conversation: string) {
  history.replaceState(null, "", links.conversation(conversation));
  useRoute.setState(({ visit }) => read(visit));
}
