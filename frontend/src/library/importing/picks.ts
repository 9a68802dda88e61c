/** What a person has chosen among the skills on offer. */

import type { Schemas } from "../../api/client";
import { groupedBy } from "../../grouping";

export type Offer = Schemas["Offer"];
export type OnConflict = Schemas["Clash"]["choices"][number];

export type Row = {
  skill: Schemas["OfferedSkill"];
  isTicked: boolean;
  /** What stands in its way, given the others that are ticked. */
  clash?: Schemas["Clash"] | null;
  onConflict?: OnConflict;
  /** What a rename calls it. */
  name: string;
};

/** Each one taken has to be reviewed, so a large collection starts with none ticked. */
const MOST_TICKED = 25;

export function rowsOf({ skills }: Offer): Row[] {
  const areFew = skills.filter(({ wanted }) => wanted).length <= MOST_TICKED;
  return withClashes(
    skills.map((skill) => ({
      skill,
      isTicked: skill.wanted && areFew,
      name: skill.clash?.free_name ?? "",
    })),
  );
}

/** An offer supposes that all are taken. Of namesakes, the first to be ticked may keep the name. */
export function withClashes(rows: Row[]): Row[] {
  const namesakes = groupedBy(rows, ({ skill }) => skill.name);
  return rows.map((row) => {
    const all = namesakes.get(row.skill.name) ?? [];
    const leads =
      row.skill.clash?.taken_by === "archive" && all.find((one) => one.isTicked) === row;
    const clash = leads ? all[0]?.skill.clash : row.skill.clash;
    const isSame = clash?.taken_by === row.clash?.taken_by;
    return isSame ? row : { ...row, clash, onConflict: clash?.choices[0] };
  });
}

export const isTaken = ({ isTicked, onConflict }: Row) => isTicked && onConflict !== "skip";

/** One skill was asked for, and its name is free. */
export function leavesNoChoice(rows: Row[]): boolean {
  const [only, ...others] = rows.filter(({ isTicked }) => isTicked);
  return Boolean(only && !only.clash && !others.length);
}

export function picksOf(rows: Row[]): Schemas["Pick"][] {
  return rows
    .filter(({ isTicked }) => isTicked)
    .map(({ skill: { path }, onConflict, name }) => ({
      path,
      on_conflict: onConflict,
      name: (onConflict === "rename" && name.trim()) || undefined,
    }));
}
