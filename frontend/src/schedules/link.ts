import { links } from "../shell/route";

/** What the form begins from: a skill, a run of one, a schedule to change, or nothing. */
export type Start = { skill?: string; run?: string; edit?: string };

export function scheduleLink(start: Start = { skill: "" }): string {
  return `${links.schedules}?${new URLSearchParams(start)}`;
}

export function startInView(): Start | undefined {
  const [, query] = location.hash.split("?");
  return query ? Object.fromEntries(new URLSearchParams(query)) : undefined;
}
