import { Button } from "../../controls/Button";
import { changeRows } from "./flow";
import type { OnConflict, Row } from "./picks";

const FOR_ALL: Record<OnConflict, string> = {
  replace: "Make new versions",
  rename: "Rename all",
  skip: "Skip all",
};

/** Settles every taken name at once, wherever that choice is open. */
export function TakenNames({ rows }: { rows: Row[] }) {
  const clashes = rows.flatMap(({ isTicked, clash }) => (isTicked && clash) || []);
  if (clashes.length < 2) return null;
  const open = new Set(clashes.flatMap((clash) => clash.choices));
  const settle = (onConflict: OnConflict) =>
    changeRows((row) => (row.clash?.choices.includes(onConflict) ? { ...row, onConflict } : row));
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-xl bg-panel p-3 pl-4 text-sm">
      <p className="basis-full sm:flex-1">
        {clashes.length.toLocaleString("en")} of their names are taken.
      </p>
      {(Object.keys(FOR_ALL) as OnConflict[])
        .filter((choice) => open.has(choice))
        .map((choice) => (
          <Button key={choice} onClick={() => settle(choice)}>
            {FOR_ALL[choice]}
          </Button>
        ))}
    </div>
  );
}
