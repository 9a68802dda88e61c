/** How the code editor reads and colours a file. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export async function languageOf(path: string): Promise<Extension> {
  switch (path.toLowerCase().split(".").at(-1)) {
    case "md": {
      const [{ yamlFrontmatter }, { markdown }] = await Promise.all([
        import("@codemirror/lang-yaml"),
        import("@codemirror/lang-markdown"),
      ]);
      return yamlFrontmatter({ content: markdown() });
    }
    case "yaml":
    case "yml":
      return (await import("@codemirror/lang-yaml")).yaml();
    case "py":
      return (await import("@codemirror/lang-python")).python();
    case "js":
    case "mjs":
    case "cjs":
      return (await import("@codemirror/lang-javascript")).javascript();
    case "json":
      return (await import("@codemirror/lang-json")).json();
    case "sh":
    case "bash":
      return StreamLanguage.define((await import("@codemirror/legacy-modes/mode/shell")).shell);
    case "wat":
      return StreamLanguage.define((await import("@codemirror/legacy-modes/mode/wast")).wast);
    case "skill":
      return skillScript;
    default:
      return [];
  }
}

const skillScript = StreamLanguage.define({
  token(stream) {
    if (stream.match(/#.*/)) return "comment";
    if (stream.match(/"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/\d[\d.]*/)) return "number";
    if (stream.match(/(?:skill|step|for|in|max|from|ask|offer|optional)(?![\w:-])/))
      return "keyword";
    if (stream.match(/\w+(?=:)/)) return "propertyName";
    if (!stream.match(/[\w.-]+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const tint = (colour: string, percent: number) =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;
const SHEET = {
  background: "var(--color-card)",
  color: "var(--color-ink)",
  borderColor: "var(--color-line)",
};

/** In the page's own colours, so that it follows it into the dark. */
export const looks: Extension = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.propertyName, tags.link], color: "var(--color-accent)" },
      { tag: [tags.string, tags.number, tags.bool, tags.monospace], color: "var(--color-caution)" },
      { tag: [tags.comment, tags.meta], color: "var(--color-soft)" },
      { tag: [tags.heading, tags.strong], fontWeight: "600" },
      { tag: tags.emphasis, fontStyle: "italic" },
    ]),
  ),
  EditorView.theme({
    "&": { height: "100%", fontSize: "0.8125rem", background: "var(--color-card)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.65" },
    ".cm-content": { padding: "0.5rem 0", caretColor: "var(--color-ink)", outline: "none" },
    ".cm-gutters": { ...SHEET, color: "var(--color-soft)", border: "none" },
    ".cm-activeLine": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: tint("ink", 4) },
    ".cm-searchMatch": { background: tint("caution", 22) },
    ".cm-panels, .cm-tooltip, .cm-textfield, .cm-button": SHEET,
  }),
];
