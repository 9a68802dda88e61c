import type { Schemas } from "../../../api/client";
import { duration, fileSize } from "../../../wording";

type Usage = Schemas["Usage"];

/** What these calls used in all, by name. Only sandboxed code has a CPU time and a peak. */
export function usageOf(calls: { usage: Usage }[]): [string, string][] {
  const each = (part: keyof Usage) => calls.map(({ usage }) => usage[part] ?? 0);
  const total = (part: keyof Usage) => each(part).reduce((sum, one) => sum + one, 0);
  const peak = each("peak_memory_bytes").reduce((most, one) => Math.max(most, one), 0);
  const [sent, received] = [total("sent_bytes"), total("received_bytes")];
  const used = {
    CPU: peak && duration(1000 * total("cpu_seconds")),
    "Peak memory": peak && fileSize(peak),
    Network: sent + received ? `${fileSize(sent)} sent, ${fileSize(received)} received` : "none",
  };
  return Object.entries(used).flatMap(([name, text]) => (text ? [[name, text]] : []));
}
