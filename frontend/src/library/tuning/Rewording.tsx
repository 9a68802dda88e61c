import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { Lines } from "../../controls/Lines";
import { Loaded } from "../../controls/Loaded";
import { announce } from "../../shell/Notices";
import { closeOverlay } from "../../shell/overlay";
import { links } from "../../shell/route";
import { changing, named, type Skill } from "../queries";
import { type Correction, type Scored, useScore, useSuggestion, type Wording } from "./queries";
import { Score } from "./Score";

const PAUSE = 400;

export type Reworded = { skill: Skill; about?: Correction };

export function RewordingDialog({ skill, about }: Reworded) {
  const isKept = about && skill.source !== "folder";
  return (
    <Dialog title={`Reword “${skill.title}”`} isWide onClose={closeOverlay}>
      {isKept && <p className="text-sm text-soft">That request is now a test, in a draft of it.</p>}
      <Loaded query={useSuggestion(skill, about)}>
        {(suggested) => <Form skill={skill} about={about} suggested={suggested} />}
      </Loaded>
    </Dialog>
  );
}

function Form({ skill, about, suggested }: Reworded & { suggested: Scored }) {
  const [wording, setWording] = useState(suggested.wording);
  const [settled, setSettled] = useState(wording);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(wording), PAUSE);
    return () => clearTimeout(timer);
  }, [wording]);
  const score = useScore(skill, settled, suggested, about);
  const isScored = settled === wording && score.isSuccess && !score.isPlaceholderData;
  const change = (part: Partial<Wording>) => setWording({ ...wording, ...part });
  const hint = (part: keyof Wording) => difference(suggested.was[part], wording[part]);

  const accept = useMutation({
    mutationFn: () => {
      const body = { wording, base: skill.digest };
      return changing(api.PUT("/api/library/skills/{key}/wording", { ...named(skill), body }));
    },
    onSuccess: ({ key }) => {
      closeOverlay();
      announce("Saved as a draft. Publish it to put it to use.");
      location.hash = links.skill(key);
    },
  });

  return (
    <>
      <div className="grid gap-5 md:grid-cols-2">
        <div className="space-y-3">
          <Field label="What it does, and when to use it" hint={hint("description")}>
            {(labelled) => (
              <textarea
                {...labelled}
                rows={4}
                className="input"
                value={wording.description}
                onChange={({ target }) => change({ description: target.value })}
              />
            )}
          </Field>
          <Field label="How people ask for it" hint={hint("triggers")}>
            {(labelled) => (
              <Lines
                {...labelled}
                lines={wording.triggers}
                onLines={(triggers) => change({ triggers })}
              />
            )}
          </Field>
          <Field label="What should not start it" hint={hint("not_for")}>
            {(labelled) => (
              <Lines
                {...labelled}
                lines={wording.not_for}
                onLines={(not_for) => change({ not_for })}
              />
            )}
          </Field>
        </div>
        <Loaded query={score}>{(scored) => <Score scored={scored} />}</Loaded>
      </div>
      <Failure of={accept.error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-48 flex-1 text-xs/5 wrap-anywhere text-soft">
          {suggested.is_by_a_model && "A model suggested this wording. "}
          {skill.folder && `To use it, change the SKILL.md in ${skill.folder}.`}
        </p>
        <Button onClick={closeOverlay}>{skill.folder ? "Close" : "Keep the old wording"}</Button>
        {!skill.folder && (
          <Button
            look="primary"
            busy={accept.isPending}
            disabled={!isScored}
            onClick={() => accept.mutate()}
          >
            Use this wording
          </Button>
        )}
      </div>
    </>
  );
}

function difference(was: string | string[], is: string | string[]): string | undefined {
  if (typeof was === "string" || typeof is === "string") {
    return was === is ? undefined : `It was: ${was}`;
  }
  const only = (these: string[], others: string[], verb: string) => {
    const phrases = these.filter((one) => one.trim() && !others.includes(one));
    return phrases.length ? `${verb}: ${phrases.map((one) => `“${one}”`).join(", ")}. ` : "";
  };
  return only(is, was, "New") + only(was, is, "Dropped") || "One to a line.";
}
