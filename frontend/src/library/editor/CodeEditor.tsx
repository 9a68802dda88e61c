import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { languageOf, looks } from "./languages";
import type { Fault } from "./useFaults";

type Props = {
  path: string;
  text: string;
  faults: Fault[];
  /** Each new one puts the cursor on its line. */
  goTo?: { line: number };
  onText: (text: string) => void;
};

const FROM_OUTSIDE = Annotation.define<true>();

export default function CodeEditor({ path, text, faults, goTo, onText }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const tell = useEffectEvent(onText);
  const first = useEffectEvent(() => text);

  useLayoutEffect(() => {
    const made = new EditorView({
      parent: parent.current ?? undefined,
      doc: first(),
      extensions: [
        ...[lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), looks],
        ...[history(), bracketMatching(), indentOnInput(), EditorView.lineWrapping],
        indentUnit.of(path.endsWith(".py") ? "    " : "  "),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.contentAttributes.of({
          "aria-label": path,
          "aria-description": "Tab indents. To move on, press Escape and then Tab.",
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = !transactions.some((one) => one.annotation(FROM_OUTSIDE));
          if (docChanged && isTyped) tell(state.doc.toString());
        }),
      ],
    });
    // It can be used without its colours, should they fail to arrive.
    languageOf(path).then(
      (language) => made.dispatch({ effects: StateEffect.appendConfig.of(language) }),
      () => undefined,
    );
    setView(made);
    return () => made.destroy();
  }, [path]);

  useLayoutEffect(() => {
    if (!view || view.state.doc.toString() === text) return;
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, annotations: FROM_OUTSIDE.of(true) });
  }, [view, text]);

  useEffect(() => {
    if (!view) return;
    const marks = faults
      .filter(({ file }) => file === path)
      .map(({ line, message, is_advice }) => {
        const { from, to } = lineIn(view, line);
        return {
          from,
          to,
          message,
          severity: is_advice ? ("warning" as const) : ("error" as const),
        };
      });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, faults, path]);

  useEffect(() => {
    if (!view || !goTo) return;
    view.dispatch({ selection: { anchor: lineIn(view, goTo.line).to }, scrollIntoView: true });
    view.focus();
  }, [view, goTo]);

  return <div ref={parent} className="min-h-0 flex-1" />;
}

function lineIn({ state: { doc } }: EditorView, number: number) {
  return doc.line(Math.min(Math.max(number, 1), doc.lines));
}
