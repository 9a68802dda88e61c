import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body } from "../api/client";
import { warn } from "../shell/Notices";
import { counted } from "../wording";
import { type Picked, planBatch } from "./batch";

const limit = queryOptions({
  queryKey: ["upload-limit"],
  queryFn: async () => (await body(api.GET("/api/drive/limit"))).most_mb,
});

/** The limit as a sentence, once it is known. */
export function useStatedLimit(): string | undefined {
  const { data } = useQuery(limit);
  return data ? stated(data) : undefined;
}

/** Those that may be sent. The person is told of any that may not. */
export async function admitted(picked: Picked[], done: Done): Promise<Picked[]> {
  const mostMegabytes = await cache.fetchQuery(limit);
  const { accepted, tooLarge } = planBatch(picked, mostMegabytes);
  if (tooLarge.length) {
    warnOf(tooLarge, done, `${stated(mostMegabytes)} Split it, or save a smaller copy.`);
  } else if (!accepted.length) {
    warn(`Nothing was ${done}. Empty folders, hidden files and lock files are left out.`);
  }
  return accepted;
}

type Done = "attached" | "uploaded";

export function warnOf(files: Picked[], done: Done, reason: string) {
  const named = files.slice(0, 3).map(({ path }) => `“${path}”`);
  const more = files.length > 3 ? ` and ${counted(files.length - 3, "other")}` : "";
  warn(`Not ${done}: ${named.join(", ")}${more}. ${reason}`);
}

function stated(megabytes: number): string {
  return `A file may be ${megabytes.toLocaleString("en")} MB at most.`;
}
