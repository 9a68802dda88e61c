import { useMutation, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body, type Schemas } from "../api/client";

export function useModel() {
  return useQuery({ queryKey: ["model"], queryFn: () => body(api.GET("/api/model")) });
}

/** Save a choice of model, or with `null` the choice to go without. */
export function useChooseModel() {
  return useMutation({
    mutationFn: (choice: Schemas["ModelChoice"] | null) =>
      body(choice ? api.PUT("/api/model", { body: choice }) : api.DELETE("/api/model")),
    onSuccess: (state) => cache.setQueryData(["model"], state),
  });
}
