/** Faults, shown where they are in the text. */

import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Fault } from "./useFaults";

export type Spot = Pick<Fault, "line" | "column">;

const TOKEN = /^(?:f?"(?:[^"\\]|\\.)*"?|[\p{L}\p{N}_.-]+|[=!<>&|]+|.)/u;

/** The word at that column, or else the whole line. The server counts columns in code points. */
export function rangeOf(doc: Text, { line: number, column }: Spot) {
  const { from, to, text } = doc.line(Math.min(Math.max(number, 1), doc.lines));
  if (!column) return { from, to };
  const before = [...text].slice(0, column - 1).join("").length;
  const length = text.slice(before).match(TOKEN)?.[0].length ?? 0;
  return { from: from + before, to: from + before + length };
}

/** Each is underlined. The compiler's, which say what to do, also stand under their lines. */
export function showFaults(view: EditorView, faults: Fault[]) {
  const { doc } = view.state;
  const underlines = faults.map((fault) => ({
    ...rangeOf(doc, fault),
    message: fault.message,
    severity: fault.is_advice ? ("warning" as const) : ("error" as const),
  }));
  const notes = faults
    .filter(({ suggestion }) => suggestion)
    .map((fault) => {
      const note = Decoration.widget({ widget: new Note(fault), block: true, side: 1 });
      return note.range(rangeOf(doc, { line: fault.line }).to);
    });
  const effects = setNotes.of(Decoration.set(notes, true));
  // Notes, and a longer list of problems, must not push the cursor out of sight.
  view.dispatch(setDiagnostics(view.state, underlines), { effects, scrollIntoView: view.hasFocus });
}

const setNotes = StateEffect.define<DecorationSet>();

export const faultNotes = StateField.define({
  create: () => Decoration.none,
  update: (notes, { effects, changes }) =>
    effects.find((effect) => effect.is(setNotes))?.value ?? notes.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Note extends WidgetType {
  constructor(readonly fault: Fault) {
    super();
  }

  override toDOM() {
    const note = document.createElement("div");
    // The list of problems says the same to a screen reader.
    note.ariaHidden = "true";
    note.className = "px-1.5 py-1";
    const tone = this.fault.is_advice
      ? "border-caution bg-caution/10"
      : "border-danger bg-danger/8";
    const words = note.appendChild(document.createElement("p"));
    words.className = `rounded-r-md border-l-2 px-2.5 py-1 font-sans text-xs/5 ${tone}`;
    for (const [at, text] of this.fault.message.split(/`([^`]+)`/).entries()) {
      words.appendChild(document.createElement(at % 2 ? "code" : "span")).textContent = text;
    }
    return note;
  }
}
