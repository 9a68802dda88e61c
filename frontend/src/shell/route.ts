import { create } from "zustand";

type Route = {
  view: "chat" | "drive";
  conversation?: string;
  /** Counts moves between views. A new chat that gets its id is still the same visit. */
  visit: number;
};

export const links = { newChat: "#/", drive: "#/drive", conversation: (id: string) => `#/c/${id}` };

function read(visit: number): Route {
  const conversation = location.hash.match(/^#\/c\/([\w-]+)$/)?.[1];
  return { view: location.hash === links.drive ? "drive" : "chat", conversation, visit };
}

export const useRoute = create(() => read(0));

addEventListener("hashchange", () => useRoute.setState(({ visit }) => read(visit + 1)));

/** Put a conversation that has just been made in the address, so that a reload finds it. */
export function settleOn(conversation: string) {
  history.replaceState(null, "", links.conversation(conversation));
  useRoute.setState(({ visit }) => read(visit));
}
