import { useMutation, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body, type Schemas } from "../api/client";
import { STARTING } from "../conversations/queries";
import { warnOfFailure } from "../shell/Notices";

const MODELS = ["model"];
const PICKS = ["model-pick"];

export function useModel() {
  return useQuery({ queryKey: MODELS, queryFn: () => body(api.GET("/api/model")) });
}

function useChange<T>(change: (given: T) => Promise<{ data?: Schemas["ModelState"] }>) {
  return useMutation({
    mutationFn: (given: T) => body(change(given)),
    onSuccess(state) {
      cache.setQueryData(MODELS, state);
      cache.invalidateQueries({ queryKey: PICKS });
    },
  });
}

/** With no id, it connects one more. */
export function useSaveModel(id?: string) {
  return useChange((body: Schemas["ModelChoice"]) =>
    id
      ? api.PUT("/api/model", { params: { query: { id } }, body })
      : api.POST("/api/model", { body }),
  );
}

/** With no id, it is the choice to go without. */
export function useDisconnect(id?: string) {
  return useChange<void>(() => api.DELETE("/api/model", { params: { query: { id } } }));
}

export function useSetRoles() {
  return useChange((body: Schemas["Roles"]) => api.PUT("/api/model/roles", { body }));
}

export function usePick(conversation?: string) {
  const params = { query: { conversation } };
  const { data } = useQuery({
    queryKey: [...PICKS, conversation],
    queryFn: () => body(api.GET("/api/model/pick", { params })),
  });
  const picking = useMutation({
    mutationKey: STARTING, // A message waits, so that it cannot go to the model before.
    mutationFn: (model: string) => api.PUT("/api/model/pick", { params, body: { model } }),
    onSuccess: () =>
      Promise.all([PICKS, MODELS].map((queryKey) => cache.invalidateQueries({ queryKey }))),
    onError: warnOfFailure,
  });
  return { picked: picking.isPending ? picking.variables : data?.model, pick: picking.mutate };
}
