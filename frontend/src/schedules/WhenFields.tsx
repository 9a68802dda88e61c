import { capitalised } from "../wording";
import type { Wish } from "./queries";
import { Select } from "./Select";
import { Suggesting } from "./Suggesting";

type Props = { wish: Wish; change: (changes: Partial<Wish>) => void };

const REPEATS: [string, string][] = [
  ["day", "Every day"],
  ["weekday", "Every weekday"],
  ["week", "Every week"],
  ["month", "Every month"],
  ["cron", "By a cron expression"],
];
const WEEK = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAYS: Record<string, [string, string][]> = {
  week: WEEK.map((day) => [day, capitalised(day)]),
  month: [
    ...Array.from({ length: 31 }, (_, day): [string, string] => [`${day + 1}`, `Day ${day + 1}`]),
    ["last", "The last day"],
  ],
};
const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")].map((zone): [string, string] => [
  zone,
  zone.replaceAll("_", " "),
]);

export function WhenFields({ wish, change }: Props) {
  const days = DAYS[wish.every ?? ""];

  function repeat(how: string) {
    if (how === "cron") return change({ every: null, on: null, at: null, cron: "" });
    const [on = null] = DAYS[how]?.[0] ?? [];
    change({ every: how as Wish["every"], on, at: wish.at ?? "09:00", cron: null });
  }

  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Select label="How often" choices={REPEATS} value={wish.every ?? "cron"} onChange={repeat} />
      {days && (
        <Select label="On" choices={days} value={`${wish.on}`} onChange={(on) => change({ on })} />
      )}
      {wish.every ? (
        <Suggesting
          label="At"
          type="time"
          required
          value={wish.at ?? ""}
          onText={(at) => change({ at })}
        />
      ) : (
        <Suggesting
          label="Cron expression"
          hint="Minute, hour, day of the month, month and day of the week."
          placeholder="0 9 1 * *"
          required
          value={wish.cron ?? ""}
          onText={(cron) => change({ cron })}
        />
      )}
      <Select
        label="Time zone"
        choices={ZONES}
        value={wish.time_zone ?? ""}
        onChange={(time_zone) => change({ time_zone })}
      />
    </div>
  );
}
