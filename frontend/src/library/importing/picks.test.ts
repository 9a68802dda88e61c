import { expect, test } from "vitest";
import { type Offer, picksOf, rowsOf, withClashes } from "./picks";

const skill = { name: "notes", title: "", description: "", warnings: [], files: 1, size: 1 };
const offer: Offer = {
  id: "1",
  name: "two.zip",
  refused: [],
  notes: [],
  skills: [
    { ...skill, path: "a/SKILL.md", plugin: null, wanted: true, clash: null },
    {
      ...skill,
      path: "b/SKILL.md",
      plugin: null,
      wanted: true,
      clash: {
        taken_by: "archive",
        message: "",
        choices: ["rename", "skip"],
        free_name: "notes-2",
      },
    },
  ],
};

test("the second of two namesakes is renamed only while the first is ticked", () => {
  const rows = rowsOf(offer);
  expect(picksOf(rows)[1]).toEqual({ path: "b/SKILL.md", on_conflict: "rename", name: "notes-2" });
  const second = withClashes(rows.map((row, at) => ({ ...row, isTicked: at === 1 })));
  expect(picksOf(second)).toEqual([{ path: "b/SKILL.md" }]);
});
