import { groupedBy } from "../../grouping";

const DAY_MS = 86_400_000;

/** Under the name of the day on which each was last added to. */
export function byDay<T extends { updated_at: string }>(items: T[], now = new Date()) {
  return [...groupedBy(items, (item) => nameOfDay(new Date(item.updated_at), now))];
}

export function nameOfDay(day: Date, now: Date): string {
  const ago = numberOf(now) - numberOf(day);
  if (ago < 2) return ago < 1 ? "Today" : "Yesterday";
  if (ago < 7) return day.toLocaleDateString("en-GB", { weekday: "long" });
  const year = day.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString("en-GB", { day: "numeric", month: "long", year });
}

/** By the person's calendar, in which a day may have 23 or 25 hours. */
function numberOf(day: Date): number {
  return Date.UTC(day.getFullYear(), day.getMonth(), day.getDate()) / DAY_MS;
}
