import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Dialog } from "../../controls/Dialog";
import { Loaded } from "../../controls/Loaded";
import { closeOverlay, openOverlay } from "../../shell/overlay";
import type { Skill } from "../queries";
import { revealed } from "./hidden";
import { Revealed } from "./Revealed";

export type Place = { skill: Skill; path: string; line?: number | null; remark?: string };

const AT_A_TIME = 1000;

export const openFile = (place: Place) => openOverlay({ name: "skill-file", place });

export function FileDialog({ skill: { key, imported }, path, line, remark }: Place) {
  const params = { path: { key }, query: { path, version: imported?.number } };
  const file = useQuery({
    queryKey: ["library", "file", params],
    queryFn: () => body(api.GET("/api/library/skills/{key}/file", { params })),
  });
  return (
    <Dialog title={revealed(path)} isWide onClose={closeOverlay}>
      {remark && <Caution>{remark}</Caution>}
      <Loaded query={file}>
        {({ text, is_cut }) => (
          <>
            {text ? (
              <Lines text={text} marked={line ?? 0} />
            ) : (
              <p className="text-sm text-soft">
                {text === "" ? "This file is empty." : "This file is not text, so it is not shown."}
              </p>
            )}
            {is_cut && (
              <p className="text-sm text-soft">
                Only its first part is shown. Export the skill to read the rest.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Lines({ text, marked }: { text: string; marked: number }) {
  const lines = useMemo(() => text.replace(/\r?\n$/, "").split(/\r\n|\n|\r/), [text]);
  const [first, setFirst] = useState(Math.max(1, Math.min(marked, lines.length) - AT_A_TIME / 2));
  const [last, setLast] = useState(first + AT_A_TIME);
  const numbers = Array.from(
    { length: Math.min(last, lines.length) - first + 1 },
    (_, n) => first + n,
  );
  return (
    <section
      aria-label="Its lines"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too.
      tabIndex={0}
      className="grid max-h-[62dvh] overflow-y-auto rounded-xl border bg-panel py-2"
    >
      {first > 1 && (
        <Button look="quiet" onClick={() => setFirst(Math.max(1, first - AT_A_TIME))}>
          Show earlier lines
        </Button>
      )}
      <div dir="ltr" className="font-mono text-xs/5.5">
        {numbers.map((number) => (
          <div
            key={number}
            ref={number === marked ? centre : undefined}
            aria-current={number === marked || undefined}
            className="flex gap-3 pr-3 aria-[current]:bg-caution/18"
          >
            <span className="w-11 shrink-0 text-right text-soft select-none">{number}</span>
            <span className="min-w-0 whitespace-pre-wrap [tab-size:4]">
              <Revealed>{lines[number - 1] ?? ""}</Revealed>
            </span>
          </div>
        ))}
      </div>
      {last < lines.length && (
        <Button look="quiet" onClick={() => setLast(last + AT_A_TIME)}>
          Show more lines
        </Button>
      )}
    </section>
  );
}

/** The dialog may not be open yet, and nothing scrolls until it is. */
function centre(line: HTMLElement | null) {
  requestAnimationFrame(() => line?.scrollIntoView({ block: "center" }));
}
