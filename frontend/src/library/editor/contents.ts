/** Reading the files of the version that is being edited, and those that are uploaded. */

import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Skill } from "../queries";
import type { Edit } from "./edits";

/** A bare key can pass to another skill, as when someone makes a copy. */
export const fullKey = ({ source, name }: Skill) => `${source}:${name}`;

export const addressed = (skill: Skill) => ({
  path: { key: fullKey(skill) },
  query: { version: skill.imported?.number },
});

function paramsFor(skill: Skill, path: string) {
  const params = addressed(skill);
  return { ...params, query: { ...params.query, path } };
}

/** Null if it is not text, or too long to edit. */
export function savedText(skill: Skill, path: string) {
  const params = paramsFor(skill, path);
  return queryOptions({
    queryKey: ["skill file", fullKey(skill), skill.imported?.digest, path],
    async queryFn() {
      const { text, is_cut } = await body(api.GET("/api/library/skills/{key}/file", { params }));
      return is_cut ? null : text;
    },
    staleTime: skill.imported ? Number.POSITIVE_INFINITY : undefined,
  });
}

export function savedBytes(skill: Skill, path: string): Promise<Blob> {
  const params = paramsFor(skill, path);
  return body(api.GET("/api/library/editing/skills/{key}/bytes", { params, parseAs: "blob" }));
}

export function asBase64(content: Blob): Promise<string> {
  return new Promise((read, failed) => {
    const reader = new FileReader();
    reader.onload = () => read(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => failed(new Error("That file could not be read. Choose it again."));
    reader.readAsDataURL(new Blob([content]));
  });
}

export const fromBase64 = (base64: string) =>
  Uint8Array.from(atob(base64), (one) => one.charCodeAt(0));

const MOST_EDITED = 1_300_000;

/** Undefined if the edit leaves the content alone. An upload keeps its bytes until it is typed in. */
export function textIn({ text, base64 }: Edit): string | null | undefined {
  if (base64 == null) return text ?? undefined;
  if (base64.length > MOST_EDITED) return null;
  const bytes = fromBase64(base64);
  const decoded = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  const first = decoded(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8");
  const read = first.includes("\ufffd") ? decoded("windows-1252") : first;
  return read.includes("\0") ? null : read.replace(/\r\n?/g, "\n");
}
