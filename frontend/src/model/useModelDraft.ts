import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schemas } from "../api/client";
import { type Host, hostOf, needsKey } from "./hosts";
import { useSaveModel } from "./queries";

export type ModelDraft = ReturnType<typeof useModelDraft>;
export type Editing = { host: Host; saved?: Schemas["Connected"]; all: Schemas["Connected"][] };

/** A model's settings while they are being edited. No provider is contacted until asked for. */
export function useModelDraft({ host, saved, all }: Editing) {
  const neighbours = all.filter((one) => hostOf(one) === host);
  const own = neighbours.find(({ id }) => id === saved?.id);
  const [fields, setFields] = useState({
    url: (own ?? neighbours[0])?.url ?? "",
    name: own?.name ?? "",
    key: "",
    context: String(own?.context ?? ""),
  });
  const choice: Schemas["ModelChoice"] = {
    ...fields,
    provider: host === "local" ? "openai" : host,
    context: Number(fields.context) || null,
  };

  const names = useMutation({
    mutationFn: () => body(api.POST("/api/model/names", { body: choice })),
  });
  const test = useMutation({ mutationFn: () => api.POST("/api/model/test", { body: choice }) });
  const save = useSaveModel(saved?.id);

  function edit(change: Partial<typeof fields>) {
    setFields({ ...fields, ...change });
    test.reset();
    save.reset();
    if ("url" in change || "key" in change) names.reset();
  }

  const keepsKey = neighbours.some(({ url, has_key }) => has_key && fields.url === (url ?? ""));
  const hasKey = keepsKey || Boolean(fields.key.trim()) || !needsKey(host);
  // With no address the server would fall back on OpenAI's, which is the opposite of local.
  const hasAddress = Boolean(fields.url.trim()) || !["local", "azure"].includes(host);
  const canConnect = hasKey && hasAddress;
  const isComplete = canConnect && Boolean(fields.name.trim());
  return { ...fields, host, choice, edit, keepsKey, canConnect, isComplete, names, test, save };
}
