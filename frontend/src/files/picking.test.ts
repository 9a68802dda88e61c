import { expect, test } from "vitest";
import { planBatch } from "./batch";
import { droppedFiles } from "./picking";

const file = (name) => ({ name, isFile: true, file: (got) => got(new File([name], name)) });

function folder(name, children) {
  const unread = [...children];
  return { name, createReader: () => ({ readEntries: (got) => got(unread.splice(0, 100)) }) };
}

const drop = (...entries) =>
  droppedFiles({ items: entries.map((entry) => ({ webkitGetAsEntry: () => entry })) });
const paths = (picked) => picked.map(({ path }) => path);
const sized = (path, size = 1) => ({ path, file: { size } });

test("a dropped folder keeps its paths, without lock files and hidden ones", async () => {
  const older = folder("older", [file("b.docx"), file("~$b.docx")]);
  const reports = folder("reports", [
    file("a.docx"),
    file(".DS_Store"),
    older,
    folder(".git", [file("x")]),
  ]);
  expect(paths(await drop(reports, file("c.csv")))).toEqual([
    "reports/a.docx",
    "reports/older/b.docx",
    "c.csv",
  ]);
});

test("a folder is read past the first hundred that a browser gives", async () => {
  const many = Array.from({ length: 250 }, (_, number) => file(`${number}.txt`));
  expect(await drop(folder("many", many))).toHaveLength(250);
});

test("a file that cannot be read is named, and not quietly left out", async () => {
  const locked = { ...file("b.docx"), file: (_, failed) => failed(new Error()) };
  await expect(drop(folder("reports", [file("a.docx"), locked]))).rejects.toThrow("reports/b.docx");
});

test("files of one name get distinct names that no other file has", () => {
  const batch = [
    "r.docx",
    "r.docx",
    "r (2).docx",
    "v1.0/notes",
    "v1.0/notes",
    "é.txt",
    "e\u0301.txt",
  ];
  expect(paths(planBatch(batch.map((path) => sized(path))).accepted)).toEqual([
    "r.docx",
    "r (3).docx",
    "r (2).docx",
    "v1.0/notes",
    "v1.0/notes (2)",
    "é.txt",
    "é (2).txt",
  ]);
});

test("a file over 100 MB is refused and the rest go", () => {
  const { accepted, tooLarge } = planBatch([
    sized("a", 1e8),
    sized("b", 1e8 + 1),
    sized("x/Thumbs.db"),
  ]);
  expect([paths(accepted), paths(tooLarge)]).toEqual([["a"], ["b"]]);
});
