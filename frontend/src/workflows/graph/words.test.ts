import { expect, test } from "vitest";
import { permissionInWords } from "./permissions";
import { spoken } from "./words";

test.each([
  ["sum.data.total >= 1.5 and name != null", "sum total is at least 1.5 and name is not empty"],
  ['region not in ["North", "a > b"]', "region is none of “North”, “a > b”"],
  ["login in plugin_names or constructor", "login is in plugin names or constructor"],
  ['f"Send {totals.tickets} \\"{{now}}\\"?"', '“Send ‹totals tickets› "{now}"?”'],
  ["margin < -2 and nullable == nullable", "margin is less than -2 and nullable is nullable"],
])("%s is read as: %s", (source, words) => expect(spoken(source)).toBe(words));

test.each([
  ["network:https", "Connect to websites"],
  ["network:httpbin.example:8080", "Connect to httpbin.example:8080"],
  ["drive:read:Reports/2026", "Read the drive’s files in “Reports/2026”"],
  ["unheard:of", "unheard:of"],
])("the permission %s is: %s", (word, words) => expect(permissionInWords(word)).toBe(words));
