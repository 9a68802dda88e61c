import type { Schemas } from "../api/client";
import { Caution } from "../controls/Caution";
import { useSettled } from "../useSettled";
import { inWords } from "../wording";
import { useOutlook, type Wish } from "./queries";

const MONTH = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

/** What the form comes to, said back. */
export function Outlook({ wish }: { wish: Wish }) {
  const settled = useSettled(wish, 250);
  const { data, error } = useOutlook(settled.cron === "" ? undefined : settled);
  if (error) return <Caution>{error.message}</Caution>;
  if (!data || wish.cron === "") return null;
  return (
    <section aria-label="When it will run" className="space-y-1.5 rounded-xl bg-panel p-4 text-sm">
      <p aria-live="polite" className="font-medium">
        {data.words}
      </p>
      <ul className="space-y-1 text-soft">
        {data.next.map((coming) => (
          <li key={coming.at}>{comingInWords(coming)}</li>
        ))}
      </ul>
    </section>
  );
}

export function comingInWords({ words, inputs }: Schemas["ComingTime"]): string {
  const values = Object.entries(inputs).map(([name, value]) => {
    const isMonth = /^\d{4}-\d\d$/.test(String(value));
    return `${inWords(name)}: ${isMonth ? MONTH.format(new Date(`${value}-01`)) : value}`;
  });
  return [words, ...values].join(" · ");
}
