import { useMutation } from "@tanstack/react-query";
import { MessageCircle } from "lucide-react";
import { api, body } from "../../api/client";
import { Button } from "../../controls/Button";
import { draftOf, keepDraft } from "../../conversations/composer/drafts";
import { useModel } from "../../model/queries";
import { warnOfFailure } from "../../shell/Notices";
import { openOverlay } from "../../shell/overlay";
import { links } from "../../shell/route";
import { type Skill, useSkills } from "../queries";

export function TryIt({ skill, takesFocus }: { skill: Skill; takesFocus?: boolean }) {
  const { name, argument_hint, has_workflow, runtime_type } = skill;
  const mayPick = useSkills().data?.find((one) => one.name === name)?.user_may_pick ?? true;
  const lacksModel = useModel().data?.models.length === 0 && !has_workflow;
  const trying = useMutation({
    mutationFn: () => prepare(skill, mayPick ? `/${name} ` : `Use the skill ${name}. `),
    onSuccess: (link) => location.assign(link),
    onError: warnOfFailure,
  });
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 pt-1">
      <Button
        look="primary"
        autoFocus={takesFocus}
        busy={trying.isPending}
        onClick={() => trying.mutate()}
      >
        {!trying.isPending && <MessageCircle />} Try it
      </Button>
      <p className="flex-1 basis-56 text-sm text-soft">
        {lacksModel ? (
          <>
            It takes a model to{" "}
            {runtime_type === "prompt" ? "follow its instructions" : "use it in a conversation"}.{" "}
            <button type="button" className="link" onClick={() => openOverlay({ name: "model" })}>
              Connect one
            </button>
          </>
        ) : mayPick ? (
          `Or type /${[name, argument_hint].filter(Boolean).join(" ")} in any conversation.`
        ) : (
          "Dabhand uses it by itself, when a request calls for it."
        )}
      </p>
    </div>
  );
}

/** A new chat with its message begun. Nothing is sent until the person sends it. */
async function prepare({ name, sample }: Skill, opening: string): Promise<string> {
  if (!sample) {
    keepDraft(
      undefined,
      opening +
        draftOf()
          .replace(opening, "")
          .replace(/^\/\S* ?/, ""),
    );
    return links.newChat;
  }
  const { id } = await body(api.POST("/api/conversations"));
  const params = { path: { id, skill: name } };
  await api.POST("/api/conversations/{id}/samples/{skill}", { params });
  keepDraft(id, opening + sample.request);
  return links.conversation(id);
}
