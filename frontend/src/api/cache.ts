import { QueryClient } from "@tanstack/react-query";

// The server is often on this very machine, so being off the internet must pause nothing.
export const cache = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, staleTime: 5000 },
    mutations: { networkMode: "always" },
  },
});
