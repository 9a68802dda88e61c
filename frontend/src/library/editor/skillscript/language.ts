import { autocompletion } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { complete } from "./completion";

const KEYWORD =
  /(?:skill|step|approval|set|if|else|for|in|max|parallel|branch|and|or|not|from|ask|offer|optional)(?![\w:.-])/;

const language = StreamLanguage.define({
  startState: () => ({ depth: 0, isNaming: false }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    const { isNaming } = state;
    state.isNaming = false;
    if (stream.match(/(?:#|\/\/).*/)) return "comment";
    if (stream.match(/f?"(?:[^"\\]|\\.)*"?/)) return "string";
    if (isNaming && stream.match(/[\w-]+/)) return "strong";
    if (stream.match(/-?\d[\w.]*/)) return "number";
    if (stream.match(/(?:true|false|null)(?![\w-])/)) return "bool";
    if (stream.match(KEYWORD)) {
      state.isNaming = /skill|step|approval/.test(stream.current());
      return "keyword";
    }
    if (stream.match(/\w+(?=:)/)) return "propertyName";
    if (stream.match(/[\w.-]+/)) return null;
    const symbol = stream.next() ?? "";
    if ("{[".includes(symbol)) state.depth += 1;
    if ("}]".includes(symbol)) state.depth = Math.max(0, state.depth - 1);
    return null;
  },
  indent: ({ depth }, rest, { unit }) => unit * Math.max(0, depth - Number(/^[}\]]/.test(rest))),
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*[}\]]$/ },
});

export const skillScript: Extension = [
  language,
  autocompletion({ override: [complete], icons: false }),
];
