import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, body, type Schemas } from "../../api/client";
import { useSettled } from "../../useSettled";
import type { Skill } from "../queries";
import { addressed } from "./contents";
import type { Edits } from "./edits";

export type Fault = Schemas["Fault"];

const SCRIPT = /\.(py|sh|bash|[cm]?js|wasm|wat)$/i;
const MOST_SENT = 2_000_000;

/** Scripts are checked apart, since that takes a sandbox. */
export function useFaults(base: Skill, files: Edits) {
  const now = useMemo(() => ({ base, files }), [base, files]);
  const settled = useSettled(now, 400);
  const params = addressed(settled.base);
  // A large upload is not sent again at each pause. The checks need only know that it is there.
  const edits = Object.entries(settled.files).map(([path, edit]) => {
    return { path, edit, isLarge: (edit?.base64?.length ?? 0) > MOST_SENT };
  });
  const sent = (some: typeof edits, standIn: Edits[string]) =>
    Object.fromEntries(some.map(({ path, edit, isLarge }) => [path, isLarge ? standIn : edit]));
  const all = useCheck("faults", params, sent(edits, { text: "" }));
  const ofScripts = edits.filter(({ path }) => SCRIPT.test(path));
  const scripts = useCheck("syntax", params, sent(ofScripts, null));
  return {
    faults: useMemo(
      () =>
        [...(all.data ?? []), ...(scripts.data ?? [])].sort(
          (a, b) => +!!a.is_advice - +!!b.is_advice,
        ),
      [all.data, scripts.data],
    ),
    isChecking: settled !== now || all.isFetching || scripts.isFetching,
    error:
      all.error ??
      (scripts.error && new Error(`Scripts were not checked. ${scripts.error.message}`)),
  };
}

function useCheck(kind: "faults" | "syntax", params: ReturnType<typeof addressed>, files: Edits) {
  return useQuery({
    queryKey: ["skill faults", kind, params, files],
    queryFn: ({ signal }) =>
      body(
        api.POST(`/api/library/editing/skills/{key}/${kind}`, { params, body: { files }, signal }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
