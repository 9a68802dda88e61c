import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Failure } from "../../controls/Failure";
import { draftOf, keepDraft } from "../../conversations/composer/drafts";
import { openOverlay } from "../../shell/overlay";
import { Revealed } from "../files/Revealed";
import { Section } from "../layout";
import { changing } from "../queries";
import type { Learning } from "./queries";

/** `was` is the text that the person began from. */
type Writing = { text: string; was: string };

const DRAFT = "context.md";

const save = (body: Writing) => changing(api.PUT("/api/library/learning/context", { body }));

/** context.md. What is typed stays in this browser until it is saved. */
export function Remembered({ learning: { context, most_context } }: { learning: Learning }) {
  const [writing, setWriting] = useState<Writing | null>(() =>
    JSON.parse(draftOf(DRAFT) || "null"),
  );
  function write(next: Writing | null) {
    keepDraft(DRAFT, next ? JSON.stringify(next) : "");
    setWriting(next);
  }
  const removal = {
    verb: "Forget",
    what: "all of this",
    consequence: "Conversations are no longer told any of it. Learned skills stay.",
    remove: () => save({ text: "", was: context }),
  };
  return (
    <Section
      title="What Dabhand remembers"
      text="A few facts and preferences that every conversation is told. It is the file context.md."
    >
      {writing ? (
        <Form writing={writing} current={context} most={most_context} onChange={write} />
      ) : (
        <>
          <Text of={context} />
          <div className="flex gap-2">
            <Button onClick={() => write({ text: context, was: context })}>
              {context ? "Edit" : "Write something"}
            </Button>
            {context && (
              <Button look="quiet" onClick={() => openOverlay({ name: "removal", removal })}>
                Forget it all
              </Button>
            )}
          </div>
        </>
      )}
    </Section>
  );
}

function Text({ of }: { of: string }) {
  return (
    <p className={`card p-4 text-sm/6 whitespace-pre-wrap ${of ? "" : "text-soft"}`}>
      <Revealed>{of || "Nothing yet. In a chat, say “remember that…”."}</Revealed>
    </p>
  );
}

type FormProps = {
  writing: Writing;
  current: string;
  most: number;
  onChange: (writing: Writing | null) => void;
};

function Form({ writing, current, most, onChange }: FormProps) {
  const isOvertaken = writing.was !== current && writing.text.trim() !== current;
  const length = Array.from(writing.text.trim()).length;
  const saving = useMutation({
    mutationFn: () => save({ text: writing.text, was: current }),
    onSuccess: () => onChange(null),
  });
  return (
    <div className="space-y-3">
      <textarea
        aria-label="What Dabhand remembers"
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that was pressed.
        autoFocus
        className="input block max-h-96 min-h-32 py-2.25 field-sizing-content"
        value={writing.text}
        onChange={(event) => onChange({ ...writing, text: event.target.value })}
      />
      {isOvertaken && (
        <Caution>
          <p>Since you began, it was changed to this. Copy over what should stay.</p>
          <Text of={current} />
        </Caution>
      )}
      <Failure of={saving.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" busy={saving.isPending} onClick={() => saving.mutate()}>
          {isOvertaken ? "Save mine in its place" : "Save"}
        </Button>
        <Button onClick={() => onChange(null)}>Cancel</Button>
        <p className={`ml-auto text-xs ${length > most ? "text-danger" : "text-soft"}`}>
          {length.toLocaleString("en")} of {most.toLocaleString("en")} characters
        </p>
      </div>
    </div>
  );
}
