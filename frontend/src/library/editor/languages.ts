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
      return (await import("./skillscript/language")).skillScript;
    default:
      return [];
  }
}

const tint = (colour: string, percent: number) =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;
const underlined = (colour: string) => ({
  background: tint(colour, 10),
  textDecoration: `underline wavy var(--color-${colour}) 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});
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
    ".cm-tooltip": { borderRadius: "0.5rem", boxShadow: "0 4px 12px #0002" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "0.25rem", fontFamily: "inherit" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.25rem 0.5rem" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": {
      borderRadius: "0.25rem",
      background: tint("accent", 14),
      color: "inherit",
    },
    ".cm-diagnostic, .cm-tooltip.cm-completionInfo": {
      padding: "0.5rem 0.75rem",
      maxWidth: "26rem",
    },
    ".cm-diagnostic": { border: "none" },
    ".cm-lintRange-error": underlined("danger"),
    ".cm-lintRange-warning": underlined("caution"),
  }),
];
