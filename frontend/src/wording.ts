export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, "byte");
  if (bytes >= 999_950_000) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** "40 ms", "3.2 s", "2 min 5 s": two units at most. */
export function duration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (milliseconds < 9950) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  const seconds = Math.round(milliseconds / 1000);
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const [large, small] = UNITS.slice(first);
  const rest = large && small ? Math.floor((seconds % large[1]) / small[1]) : 0;
  const whole = `${Math.floor(seconds / (large?.[1] ?? 1))} ${large?.[0]}`;
  return rest ? `${whole} ${rest} ${small?.[0]}` : whole;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `start_date`, `start-date` and `startDate` are all "Start date". */
export function inWords(name: string): string {
  const spaced = name
    .replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/(?<!\d)[_-]+|[_-]+(?!\d)/g, " ");
  return capitalised(spaced.trim()) || name;
}
