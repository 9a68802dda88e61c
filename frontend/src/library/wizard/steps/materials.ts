/** The files that a person gives the wizard, in the folders of the draft's conversation. */

import { useMutation } from "@tanstack/react-query";
import { api, body, request } from "../../../api/client";
import type { Picked } from "../../../files/batch";
import { admitted, warnOf } from "../../../files/limit";
import { fileAddress, refreshFiles } from "../../../files/queries";
import { sendAll } from "../../../files/sending";
import { warnOfFailure } from "../../../shell/Notices";

export const SAMPLES = "samples/";
export const TEMPLATE = "template/";
export const SCRIPTS = "scripts/";
export const REFERENCES = "references/";

/** It gives the paths of those that arrived. */
export function useAdding(draft: string, folder: string) {
  return useMutation({
    async mutationFn(picked: Picked[]) {
      const files = await admitted(picked, "uploaded");
      const addressOf = (path: string) => fileAddress(draft, folder + path);
      const failed = await sendAll(files, { addressOf, onEachEnd() {} });
      for (const [reason, some] of failed) warnOf(some, "uploaded", reason);
      const lost = [...failed.values()].flat();
      return files.filter((one) => !lost.includes(one)).map(({ path }) => folder + path);
    },
    onError: warnOfFailure,
    onSettled: () => refreshFiles(draft),
  });
}

export async function copySamples(draft: string, chat: string) {
  const params = { path: { id: draft } };
  for (const { path } of await body(api.GET("/api/conversations/{id}/files", { params }))) {
    if (!path.startsWith(SAMPLES)) continue;
    const content = await (await request(fileAddress(draft, path))).blob();
    await request(fileAddress(chat, path.slice(SAMPLES.length)), { method: "PUT", body: content });
  }
}
