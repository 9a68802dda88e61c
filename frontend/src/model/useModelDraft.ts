import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schemas } from "../api/client";
import { type Host, hostOf } from "./hosts";
import { useChooseModel } from "./queries";

export type ModelDraft = ReturnType<typeof useModelDraft>;

/** The model settings while they are being edited. No provider is contacted until asked for. */
export function useModelDraft(saved: Schemas["ModelState"], host: Host) {
  const isSavedHost = host === hostOf(saved);
  const [fields, setFields] = useState({
    url: (isSavedHost && saved.url) || "",
    name: (isSavedHost && saved.name) || "",
    key: "",
  });
  const choice: Schemas["ModelChoice"] = {
    ...fields,
    provider: host === "local" ? "openai" : host,
  };

  const names = useMutation({
    mutationFn: () => body(api.POST("/api/model/names", { body: choice })),
  });
  const test = useMutation({ mutationFn: () => api.POST("/api/model/test", { body: choice }) });
  const save = useChooseModel();

  function edit(change: Partial<typeof fields>) {
    setFields({ ...fields, ...change });
    test.reset();
    save.reset();
    if (!("name" in change)) names.reset();
  }

  const keepsKey = Boolean(saved.has_key) && isSavedHost && fields.url === (saved.url ?? "");
  // With no address the server would fall back on OpenAI's, which is the opposite of local.
  const canConnect =
    host === "local" ? Boolean(fields.url.trim()) : keepsKey || Boolean(fields.key.trim());
  const isComplete = canConnect && Boolean(fields.name.trim());
  return { ...fields, host, choice, edit, keepsKey, canConnect, isComplete, names, test, save };
}
