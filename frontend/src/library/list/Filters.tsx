import { TextInput } from "../../controls/TextInput";
import { RUNTIMES, SOURCES } from "../origins";
import { MainSwitch } from "../Switches";
import { STATES, useSifting } from "./sifting";

const STATE_NAMES = Object.fromEntries(
  Object.entries(STATES).map(([key, { name }]) => [key, name]),
);

export function Filters() {
  return (
    <search className="space-y-2">
      <TextInput
        type="search"
        aria-label="Search skills"
        placeholder="Search skills, or say what you want done"
        value={useSifting(({ typed }) => typed)}
        onText={(typed) => useSifting.setState({ typed })}
      />
      <div className="grid grid-cols-2 items-center gap-2 sm:grid-cols-[1fr_1fr_1fr_auto]">
        <Filter by="source" label="Source" names={SOURCES} />
        <Filter by="runtime" label="Runtime" names={RUNTIMES} />
        <Filter by="state" label="State" names={STATE_NAMES} />
        <div className="px-1">
          <MainSwitch />
        </div>
      </div>
    </search>
  );
}

type Props = { by: "source" | "runtime" | "state"; label: string; names: Record<string, string> };

function Filter({ by, label, names }: Props) {
  return (
    <select
      aria-label={label}
      className="input"
      value={useSifting((now) => now[by])}
      onChange={({ target }) => useSifting.setState({ [by]: target.value })}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {Object.entries(names).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}
