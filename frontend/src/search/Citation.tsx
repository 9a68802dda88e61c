import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { nameOf } from "../files/paths";
import { FileIcon } from "../previews/FileIcon";
import { warn } from "../shell/Notices";
import { useCitation } from "./queries";
import { openSource } from "./source";

/** A link in an answer to the passage that it rests on. One that was made up stays words. */
export function Citation({ id, children }: { id: string; children?: ReactNode }) {
  const { data: cited, refetch } = useCitation(id);
  const [isQuoting, setQuoting] = useState(false);
  if (!cited) return children;

  async function follow() {
    const { data: now, error } = await refetch();
    if (error) warn(error.message);
    else if (now?.state === "same") openSource(now);
    else setQuoting(true);
  }

  return (
    <>
      <button
        type="button"
        onClick={follow}
        title={`${nameOf(cited.path)}, ${cited.place}\n\n${cited.text}`}
        className="rounded-md bg-accent/10 px-1.5 py-0.5 text-left text-xs font-medium text-accent hover:underline"
      >
        <FileIcon name={cited.path} className="mr-1 mb-0.5 inline size-3" />
        {children}
      </button>
      {isQuoting &&
        createPortal(<AsItWas cited={cited} onClose={() => setQuoting(false)} />, document.body)}
    </>
  );
}

function AsItWas({ cited, onClose }: { cited: Schemas["Citation"]; onClose: () => void }) {
  const isGone = cited.state === "gone";
  function open() {
    onClose();
    openSource(cited);
  }
  return (
    <Dialog title={isGone ? "This file has gone" : "This file has changed"} onClose={onClose}>
      <p className="text-sm/6 text-soft">
        {nameOf(cited.path)} has been {isGone ? "deleted" : "changed"} since this answer. This is
        what it said then, at {cited.place}:
      </p>
      <blockquote className="rounded-xl bg-panel p-3.5 text-sm/6 whitespace-pre-line">
        {cited.text}
      </blockquote>
      {!isGone && <Button onClick={open}>Open it as it is now</Button>}
    </Dialog>
  );
}
