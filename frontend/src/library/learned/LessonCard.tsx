import { useMutation } from "@tanstack/react-query";
import { Check, Lightbulb, X } from "lucide-react";
import type { ReactNode } from "react";
import { about, api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Disclosure } from "../../controls/Disclosure";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { announce } from "../../shell/Notices";
import { links } from "../../shell/route";
import { revealed } from "../files/hidden";
import { Revealed } from "../files/Revealed";
import { changing } from "../queries";
import { Effect } from "./Effect";
import { type Lesson, useLesson } from "./queries";
import { wordsFor } from "./words";

/** In a reply, where it stays once it has been decided. */
export function LessonInReply({ id }: { id: string }) {
  return (
    <Loaded query={useLesson(id)}>
      {(lesson) =>
        lesson.state === "waiting" ? <LessonCard lesson={lesson} /> : <Decided lesson={lesson} />
      }
    </Loaded>
  );
}

/** The children say where it came from. */
export function LessonCard({ lesson, children }: { lesson: Lesson; children?: ReactNode }) {
  const { id, reason, effect } = lesson;
  const words = wordsFor(lesson);
  const deciding = useMutation({
    mutationFn: (keeps: boolean) =>
      changing(
        keeps
          ? api.POST("/api/library/learning/lessons/{id}/keeping", {
              ...about(id),
              body: { digest: effect.digest },
            })
          : api.POST("/api/library/learning/lessons/{id}/dismissal", about(id)),
      ),
    // In the Library the card goes, so this is the only word of what happened.
    onSuccess: (_, keeps) => keeps && children && announce(words.kept),
  });
  const busy = (keeps: boolean) => deciding.isPending && deciding.variables === keeps;
  return (
    <section aria-label={words.asking} className="card space-y-3.5 p-4 text-sm/6 sm:p-5">
      <div className="space-y-1">
        <h2 className="flex gap-2.5 text-base font-semibold">
          <Lightbulb className="mt-0.5 size-5 text-accent" /> {words.asking}
        </h2>
        <p className="empty:hidden">{reason && <Revealed>{reason}</Revealed>}</p>
        {children}
      </div>
      <Effect lesson={lesson} />
      {effect.obstacle ? (
        <Caution>
          <p>This cannot be kept. {revealed(effect.obstacle)}</p>
        </Caution>
      ) : (
        <p className="text-soft">{revealed([words.consequence, ...effect.notes].join(" "))}</p>
      )}
      <Failure of={deciding.error} />
      <div className="flex flex-wrap gap-2">
        {!effect.obstacle && (
          <Button
            look={effect.findings.some(({ severity }) => severity === "high") ? "plain" : "primary"}
            busy={busy(true)}
            disabled={deciding.isPending}
            onClick={() => deciding.mutate(true)}
          >
            {words.keep}
          </Button>
        )}
        <Button
          busy={busy(false)}
          disabled={deciding.isPending}
          onClick={() => deciding.mutate(false)}
        >
          Dismiss
        </Button>
      </div>
    </section>
  );
}

function Decided({ lesson }: { lesson: Lesson }) {
  const { state, key, effect } = lesson;
  const words = wordsFor(lesson);
  const summary = {
    kept: words.kept,
    dismissed: `Dismissed: ${words.asking}`,
  }[state as string];
  const link = effect.kind === "context" ? links.learned : key && links.skill(key);
  return (
    <div className="text-sm/6">
      <Disclosure
        summary={
          <>
            {state === "kept" ? <Check className="text-accent" /> : <X />}
            {summary ?? `A later suggestion took the place of this: ${words.asking}`}
          </>
        }
      >
        <div className="card my-1.5 space-y-3.5 p-4">
          <Effect lesson={lesson} />
        </div>
      </Disclosure>
      {state === "kept" && link && (
        <a href={link} className="link ml-6.5">
          {effect.kind === "draft" ? "Try it and publish it" : "See it in the Library"}
        </a>
      )}
    </div>
  );
}
