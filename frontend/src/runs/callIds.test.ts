import { expect, test } from "vitest";
import { attemptOf, inFamilies, stepInWords, stepOf } from "./callIds";

test.each([
  ["read_file[0][2]#3", "read_file", "Read file, round 1.3", "Attempt 3"],
  ["report[4]#2/give#fallback", "report", "Give", "Fallback"],
  ["report#2/give", "report", "Give", undefined],
])("%s is a call of the step %s", (id, ...told) => {
  expect([stepOf(id), stepInWords(id), attemptOf(id)]).toEqual(told);
});

test("a retry is listed under its first attempt, whatever began between them", () => {
  const calls = ["a[0]", "b", "a[1]", "a[0]#2", "b/c"].map((id) => ({ id }));
  expect(inFamilies(calls).map(({ id }) => id)).toEqual(["a[0]", "a[0]#2", "b", "b/c", "a[1]"]);
});
