import { create } from "zustand";
import { TextInput } from "../../controls/TextInput";
import { useSettled } from "../../useSettled";
import type { Search, Status } from "./queries";
import { KINDS } from "./RunRow";
import { STATES } from "./states";

const STATUSES: Status[] = ["running", "waiting", "review", "done", "failed", "cancelled"];
const NONE = { typed: "", status: "", kind: "" };

/** They outlast a look at one run. */
const useFilters = create(() => NONE);

export const clearFilters = () => useFilters.setState(NONE);

export function useSearch(): Search {
  const { typed, status, kind } = useFilters();
  const q = useSettled(typed.trim(), 200);
  const statuses = status === "running" ? ["queued", status] : [status];
  return { ...(q && { q }), ...(status && { status: statuses }), ...(kind && { kind }) } as Search;
}

export function RunFilters() {
  const states = STATUSES.map((status): [string, string] => [status, STATES[status].name]);
  return (
    <search className="grid grid-cols-2 gap-2 sm:grid-cols-[1fr_10rem_10rem]">
      <div className="max-sm:col-span-2">
        <TextInput
          type="search"
          aria-label="Search runs"
          placeholder="Search runs"
          maxLength={200}
          value={useFilters(({ typed }) => typed)}
          onText={(typed) => useFilters.setState({ typed })}
        />
      </div>
      <Filter by="status" label="State" names={states} />
      <Filter by="kind" label="Kind" names={Object.entries(KINDS)} />
    </search>
  );
}

type Props = { by: "status" | "kind"; label: string; names: [string, string][] };

function Filter({ by, label, names }: Props) {
  return (
    <select
      aria-label={label}
      className="input"
      value={useFilters((now) => now[by])}
      onChange={({ target }) => useFilters.setState({ [by]: target.value })}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {names.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}
