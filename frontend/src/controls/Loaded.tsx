import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Failure } from "./Failure";
import { Waiting } from "./Spinner";

type Props<T> = { query: UseQueryResult<T>; children: (data: T) => ReactNode };

/** A view of a query's data, with its loading and failed states. */
export function Loaded<T>({ query, children }: Props<T>) {
  if (query.data !== undefined) return children(query.data);
  if (query.isPending) return <Waiting>Loading…</Waiting>;
  return (
    <Failure of={query.error}>
      <Button onClick={() => query.refetch()}>Try again</Button>
    </Failure>
  );
}
