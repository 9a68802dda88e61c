import { create } from "zustand";

const TOOLS_PARTS = ["all", "own", "servers", "secrets", "permissions"] as const;

export type ToolsPart = (typeof TOOLS_PARTS)[number];

const LIBRARY_PAGES = ["new", "wizard", "learned", "tools"] as const;
const SKILL_TABS = ["edit", "tests", "triggers", "history"] as const;

export type SkillTab = (typeof SKILL_TABS)[number];

type Route = {
  view: "chat" | "drive" | "check" | "library" | "tools" | "runs";
  part?: ToolsPart;
  /** One of the Library's that is about no one skill. */
  page?: (typeof LIBRARY_PAGES)[number];
  /** The wizard's. */
  draft?: string;
  /** In the Library: its key. */
  skill?: string;
  tab?: SkillTab;
  version?: number;
  /** In Runs: the one in view, and the one that it is compared with. */
  run?: string;
  against?: string;
  isSchedules?: boolean;
  /** The one in view. In the Library, that is a test chat, which the address does not name. */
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
  newSkill: "#/library/new",
  wizard: (draft?: string) => `#/library/wizard${draft ? `/${draft}` : ""}`,
  learned: "#/library/learned",
  catalogue: "#/library/tools",
  skill: (key: string, version?: number) =>
    `#/library/${spelt(key)}${version ? `?version=${version}` : ""}`,
  skillTab: (key: string, tab: SkillTab) => `#/library/${spelt(key)}/${tab}`,
  runs: "#/runs",
  run: (id: string) => `#/runs/${id}`,
  runDiff: (a: string, b: string) => `#/runs/${a}/${b}`,
  schedules: "#/runs/schedules",
  tools: (part: ToolsPart) => (part === "all" ? "#/tools" : `#/tools/${part}`),
  conversation: (id: string, message?: string) => `#/c/${id}${message ? `?at=${message}` : ""}`,
};

/** A skill may be called "wizard" too. Its first letter is then escaped. */
function spelt(key: string): string {
  const isTaken = LIBRARY_PAGES.some((page) => page === key);
  return isTaken ? `%${key.charCodeAt(0).toString(16)}${key.slice(1)}` : encodeURIComponent(key);
}

function withinLibrary(path: string): Pick<Route, "page" | "draft" | "skill" | "tab"> {
  const [first = "", second] = path.split("/");
  const page = LIBRARY_PAGES.find((one) => one === first);
  if (page) return { page, draft: second || undefined, skill: undefined, tab: undefined };
  // Unlike decodeURIComponent, this bears a stray percent sign.
  const skill = new URLSearchParams(`key=${first}`).get("key") || undefined;
  return {
    page: undefined,
    draft: undefined,
    skill,
    tab: SKILL_TABS.find((one) => one === second),
  };
}

function read(visit: number): Route {
  const inLibrary = location.hash.match(/^#\/library(?:\/([^?]*))?(?:\?version=(\d+)|\?.*)?$/);
  if (inLibrary) {
    const [, path = "", number] = inLibrary;
    return { view: "library", ...withinLibrary(path), version: Number(number) || undefined, visit };
  }
  if (location.hash.split("?")[0] === links.schedules)
    return { view: "runs", isSchedules: true, visit };
  const inRuns = location.hash.match(/^#\/runs(?:\/([\w-]+)(?:\/([\w-]+))?)?\/?(?:\?.*)?$/);
  if (inRuns) return { view: "runs", run: inRuns[1], against: inRuns[2], visit };
  const [, conversation, message] = location.hash.match(/^#\/c\/([\w-]+)(?:\?at=(\w+))?$/) ?? [];
  const part = TOOLS_PARTS.find((one) => location.hash === links.tools(one));
  const isDrive = `${location.hash}/`.startsWith(`${links.drive}/`);
  const isCheck = location.hash === links.check;
  const view = part ? "tools" : isDrive ? "drive" : isCheck ? "check" : "chat";
  return { view, part, conversation, message, visit };
}

export const useRoute = create(() => read(0));

addEventListener("hashchange", () => useRoute.setState(({ visit }) => read(visit + 1), true));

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

/** Put what has just been made in the address, so that a reload finds it. The view stays. */
export function settleOn(link: string) {
  history.replaceState(null, "", link);
  useRoute.setState(({ visit }) => read(visit));
}
