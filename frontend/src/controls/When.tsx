const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

export function When({ at }: { at: string }) {
  const moment = new Date(at);
  const [date, time] = [DATE.format(moment), TIME.format(moment)];
  return (
    <time dateTime={at} title={`${date}, ${time}`}>
      {date === DATE.format(Date.now()) ? `Today, ${time}` : date}
    </time>
  );
}
