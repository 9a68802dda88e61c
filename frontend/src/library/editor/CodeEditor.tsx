import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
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
import { faultNotes, rangeOf, type Spot, showFaults } from "./marks";
import type { Fault } from "./useFaults";

type Props = {
  path: string;
  text: string;
  faults: Fault[];
  /** Each new one selects its word, or puts the cursor at the end of its line. */
  goTo?: Spot;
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
        ...[history(), bracketMatching(), indentOnInput(), EditorView.lineWrapping, faultNotes],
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
    const own = faults.filter(({ file }) => file === path);
    if (view) showFaults(view, own);
  }, [view, faults, path]);

  useEffect(() => {
    if (!view || !goTo) return;
    const { from, to } = rangeOf(view.state.doc, goTo);
    const effects = EditorView.scrollIntoView(to, { y: "center" });
    view.dispatch({ selection: { anchor: goTo.column ? from : to, head: to }, effects });
    view.focus();
  }, [view, goTo]);

  return <div ref={parent} className="min-h-0 min-w-0 flex-1" />;
}
