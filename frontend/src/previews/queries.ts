import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useContext } from "react";
import { api, body, request, type Schemas } from "../api/client";
import { driveAddress } from "../drive/queries";
import { fileAddress } from "../files/queries";
import { useRoute } from "../shell/route";
import type { Previewed, Source } from "./open";
import { InReply } from "./replyContext";

export type Part = Pick<Schemas["PreviewWish"], "sheet" | "first_row">;

/** A file can be large and can change, so it is read once each time that it is opened. */
export const WHILE_OPEN = {
  gcTime: 0,
  staleTime: 0,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
};

export function addressOf(source: Source): string {
  if ("delivery" in source) return `/api/deliveries/${source.delivery}`;
  if ("sha256" in source) return `/api/contents?${new URLSearchParams(source)}`;
  return "drive" in source
    ? driveAddress(source.drive)
    : fileAddress(source.conversation, source.path);
}

export function pictureAddress(source: Source, { data, version }: Schemas["PicturePreview"]) {
  return data ?? addressOf(source) + ("sha256" in source ? "" : `?version=${version}`);
}

export async function contentOf(source: Source): Promise<ArrayBuffer> {
  return (await request(addressOf(source))).arrayBuffer();
}

export function usePreview({ source, passage, openedAt }: Previewed, part: Part = {}) {
  const { text, place, value, cell } = passage ?? {};
  const wish = { source, passage: text, place, value, cell, ...part };
  return useQuery({
    queryKey: ["preview", wish, openedAt],
    queryFn: ({ signal }) => body(api.POST("/api/previews", { body: wish, signal })),
    placeholderData: keepPreviousData,
    ...WHILE_OPEN,
  });
}

/** The file that a link means. It may not be there until the reply ends, so that asks again. */
export function useLinked(link: string) {
  const id = useRoute(({ conversation }) => conversation);
  const { run, isUnderWay } = useContext(InReply);
  const query = { link, run };
  return useQuery({
    queryKey: ["linked", id, query, isUnderWay],
    queryFn: id
      ? () => body(api.GET("/api/conversations/{id}/linked", { params: { path: { id }, query } }))
      : skipToken,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  }).data;
}
