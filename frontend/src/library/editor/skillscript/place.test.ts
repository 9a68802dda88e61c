import { expect, test } from "vitest";
import { placeAfter } from "./place";

test.each([
  ["step a { tool: web_s", "tool"],
  ["step a { tool: x\n fallback: { skill: ", "skill"],
  ["input: month (mo", "type"],
  ["step a { tool: x }\n  ap", "statement"],
  ['if name == "{" {\n', "statement"],
  ["step a {\n tool: x # or } y\n  ret", "setting"],
  ['step a { tool: x args: { q: "tool: ', undefined],
  ["step a { tool: x args: { tool: ", undefined],
  ["step a { tool: x args: { urls: [one, ", undefined],
  ["step a { tool: x args: { options: { ", undefined],
  ["# a step", undefined],
])("after %j comes a %s", (typed, wanted) => {
  expect(placeAfter(`skill s {\n${typed}`)?.wants).toBe(wanted);
});

test("the arguments on offer are those of the nearest tool, less those that are given", () => {
  const typed = "skill s { step a { tool: x fallback: { tool: y args: { q: { n: 1 }, li";
  expect(placeAfter(typed)).toEqual({ wants: "argument", tool: "y", given: ["q"] });
});
