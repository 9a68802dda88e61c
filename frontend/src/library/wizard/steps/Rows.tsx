import { ArrowUp, Plus, X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../../../controls/Button";
import { Prose } from "../Prose";

type Props = {
  /** What one row is: "Step". */
  noun: string;
  /** Shown in the first rows while they are empty. */
  examples: string[];
  isOrdered?: boolean;
  rows: string[];
  onRows: (rows: string[]) => void;
};

const LIST_MARK = /^(\d{1,3}[.)]|[-*•])\s+/;

/** A list that is typed as in a document: Enter begins a row, and a pasted list fills several. */
export function Rows({ noun, examples, isOrdered, rows: given, onRows }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const rows = given.length ? given : [""];

  function change(next: string[], focused: number) {
    flushSync(() => onRows(next));
    const box = list.current?.querySelectorAll("textarea")[Math.max(0, focused)];
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }
  const remove = (at: number) => change(rows.toSpliced(at, 1), at - 1);
  const raise = (at: number) =>
    change(rows.toSpliced(at - 1, 2, ...rows.slice(at - 1, at + 1).reverse()), at - 1);

  function press(event: KeyboardEvent, at: number) {
    const { key, shiftKey, nativeEvent } = event;
    if (key === "Enter" && !shiftKey && !nativeEvent.isComposing) {
      event.preventDefault();
      if (rows[at]?.trim()) change(rows.toSpliced(at + 1, 0, ""), at + 1);
    } else if (key === "Backspace" && !rows[at] && at > 0) {
      event.preventDefault();
      remove(at);
    }
  }

  function paste(event: ClipboardEvent, at: number) {
    const lines = event.clipboardData.getData("text").split(/[\r\n]+/);
    const pasted = lines.map((line) => line.trim().replace(LIST_MARK, "")).filter(Boolean);
    if (rows[at] || pasted.length < 2) return;
    event.preventDefault();
    change(rows.toSpliced(at, 1, ...pasted), at + pasted.length - 1);
  }

  return (
    <div className="space-y-1.5">
      <ol ref={list} className="space-y-2">
        {rows.map((row, at) => {
          const called = `${noun.toLowerCase()} ${at + 1}`;
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place.
            <li key={at} className="flex items-start gap-0.5">
              {isOrdered && <span className="w-6 shrink-0 py-2.5 text-sm text-soft">{at + 1}</span>}
              <Prose
                aria-label={`${noun} ${at + 1}`}
                placeholder={examples[at] && `For example: ${examples[at]}`}
                value={row}
                onText={(text) => onRows(rows.with(at, text))}
                onKeyDown={(event) => press(event, at)}
                onPaste={(event) => paste(event, at)}
              />
              {isOrdered && (
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${called} up`}
                  disabled={at === 0}
                  onClick={() => raise(at)}
                />
              )}
              <IconButton icon={X} label={`Remove ${called}`} onClick={() => remove(at)} />
            </li>
          );
        })}
      </ol>
      <Button look="quiet" onClick={() => change([...rows, ""], rows.length)}>
        <Plus /> Add another
      </Button>
    </div>
  );
}
