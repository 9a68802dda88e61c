import { useMutation } from "@tanstack/react-query";
import { ArrowRight, FileUp, MessagesSquare, PencilLine } from "lucide-react";
import { useState } from "react";
import { Button } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import { Spinner } from "../../../controls/Spinner";
import type { Picked } from "../../../files/batch";
import { useDrop } from "../../../files/dropping";
import { admitted } from "../../../files/limit";
import { useFileInput } from "../../../files/useFileInput";
import { Header } from "../../../shell/Header";
import { warn, warnOfFailure } from "../../../shell/Notices";
import { SandboxBanner } from "../../../status/SandboxBanner";
import { Offer, Offers } from "../../../welcome/Offer";
import { BackToLibrary, Column } from "../../layout";
import { Prose } from "../Prose";
import { useRemembered } from "../remembered";
import { type Start, startDraft } from "../starting";
import { ConversationChoice } from "./ConversationChoice";
import { Patterns } from "./Patterns";
import { Unfinished } from "./Unfinished";

const EXAMPLE = "Total the weekly sales sheets from our shops into a monthly report, by region.";

export function StartView() {
  const [description, setDescription] = useRemembered("description", "");
  const [isChoosing, setChoosing] = useState(false);
  const starting = useMutation({
    mutationFn: startDraft,
    onSuccess: (_, from) => from.description && setDescription(undefined),
  });
  const { isPending } = starting;
  const underWay: Start = (isPending && starting.variables) || {};

  async function read(picked: Picked[]) {
    const [first, ...others] = await admitted(picked, "uploaded");
    if (others.length) warn("Choose one file: the procedure itself. Samples come in a later step.");
    else if (first) starting.mutate({ procedure: first.file });
  }
  const take = (picked: Picked[]) => void read(picked).catch(warnOfFailure);
  const procedure = useFileInput(take, {});
  useDrop("Drop a written procedure to make a skill of it", take);

  return (
    <>
      <Header title="Make a skill">
        <BackToLibrary />
      </Header>
      <SandboxBanner />
      <Column>
        <form
          className="space-y-3 pt-3"
          onSubmit={(event) => {
            event.preventDefault();
            starting.mutate({ description });
          }}
        >
          <h2 id="job" className="text-2xl font-semibold tracking-tight">
            What job should Dabhand learn?
          </h2>
          <p className="text-sm/6 text-soft">
            Say it as you would to a new colleague. You try the skill before anyone else gets it.
          </p>
          <Prose
            autoFocus
            rows={3}
            aria-labelledby="job"
            placeholder={`For example: ${EXAMPLE}`}
            value={description}
            onText={setDescription}
          />
          <div className="flex justify-end">
            <Button
              type="submit"
              look="primary"
              disabled={isPending || !description.trim()}
              busy={Boolean(underWay.description)}
            >
              Start <ArrowRight />
            </Button>
          </div>
          <Failure of={starting.error} />
        </form>
        <Unfinished />
        <Offers title="Or start from what you have">
          <div className="grid gap-2.5 sm:grid-cols-3">
            <Offer
              icon={underWay.procedure ? <Spinner /> : <FileUp />}
              name="A written procedure"
              text={underWay.procedure ? "Reading it…" : "A Word, PDF or text file."}
              disabled={isPending}
              onClick={procedure.choose}
            />
            <Offer
              icon={underWay.conversation ? <Spinner /> : <MessagesSquare />}
              name="A past conversation"
              text="One where the job went well."
              disabled={isPending}
              onClick={() => setChoosing(true)}
            />
            <Offer
              icon={<PencilLine />}
              name="A blank page"
              text="Answer the questions one by one."
              disabled={isPending}
              onClick={() => starting.mutate({})}
            />
          </div>
          {procedure.input}
        </Offers>
        <Patterns
          disabled={isPending}
          opening={underWay.pattern}
          onChoose={(pattern) => starting.mutate({ pattern })}
        />
      </Column>
      {isChoosing && (
        <ConversationChoice
          onClose={() => setChoosing(false)}
          onChoose={(conversation) => {
            setChoosing(false);
            starting.mutate({ conversation });
          }}
        />
      )}
    </>
  );
}
