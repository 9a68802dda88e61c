import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";

export function useStatus() {
  return useQuery({ queryKey: ["status"], queryFn: () => body(api.GET("/api/status")) });
}
