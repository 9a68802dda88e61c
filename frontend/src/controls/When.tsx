const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export const timeOfDay = (at: string) => TIME.format(new Date(at));
export const dateAndTime = (at: string) => `${DATE.format(new Date(at))}, ${timeOfDay(at)}`;

export function When({ at }: { at: string }) {
  const date = DATE.format(new Date(at));
  return (
    <time dateTime={at} title={dateAndTime(at)}>
      {date === DATE.format(Date.now()) ? `Today, ${timeOfDay(at)}` : date}
    </time>
  );
}
