import { useState } from "react";
import type { ControlProps } from "./Question";

const MONTHS = Array.from({ length: 12 }, (_, index) => ({
  number: String(index + 1).padStart(2, "0"),
  name: new Date(2000, index).toLocaleString("en", { month: "long" }),
}));

/** Two lists, because Firefox and Safari draw `<input type="month">` as a bare text box. */
export function MonthPicker({ value, onChange, ...control }: ControlProps) {
  const thisYear = new Date().getFullYear();
  const [givenYear, month = ""] = value.split("-");
  const [year, setYear] = useState(Number(givenYear) || thisYear);
  const recent = Array.from({ length: 21 }, (_, back) => thisYear + 1 - back);

  function choose(year: number, month: string) {
    setYear(year);
    onChange(month && `${year}-${month}`);
  }

  return (
    <div className="flex gap-2">
      <select
        {...control}
        className="input"
        value={month}
        onChange={(event) => choose(year, event.target.value)}
      >
        <option value="">{control.required ? "Choose a month" : "None"}</option>
        {MONTHS.map(({ number, name }) => (
          <option key={number} value={number}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Year"
        className="input w-28 shrink-0"
        value={year}
        onChange={(event) => choose(Number(event.target.value), month)}
      >
        {[...new Set([...recent, year])].map((one) => (
          <option key={one}>{one}</option>
        ))}
      </select>
    </div>
  );
}
