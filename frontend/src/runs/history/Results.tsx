import { useQuery } from "@tanstack/react-query";
import { about, api, body } from "../../api/client";
import { Markdown } from "../../conversations/Markdown";
import { Answer } from "../../figures/Answer";
import { DownloadCard } from "../../figures/DownloadCard";
import { isRecord } from "../../json";
import { Fold } from "../../library/layout";
import { InReply } from "../../previews/replyContext";
import { inWords } from "../../wording";
import { outline } from "../outline";
import type { Reply } from "../reply";
import { isUnderWay, type ListedRun } from "./queries";

/** What went into a run, and what came out. */
export function Results({ run, reply }: { run: ListedRun; reply: Reply }) {
  const isLive = isUnderWay(run);
  const { request = {}, outputs = {} } =
    useQuery({
      queryKey: ["runs", run.id, "results", isLive],
      queryFn: () => body(api.GET("/api/runs/{id}", about(run.id))),
      placeholderData: (earlier) => earlier,
    }).data ?? {};
  const { text } = request;
  const answer = !isLive && answerIn(reply);
  return (
    <InReply value={{ run: run.id, isUnderWay: isLive }}>
      <div className="space-y-3 empty:hidden">
        {reply.cards.map(
          (card) =>
            card.activityType === "file" && <DownloadCard key={card.id} file={card.content} />,
        )}
        <div className="card divide-y empty:hidden">
          {typeof text === "string" && text !== run.title && (
            <Fold title="Request" note={text}>
              <p className="whitespace-pre-wrap">{text}</p>
            </Fold>
          )}
          <Values title="Inputs" of={request.inputs ?? request.arguments} />
          <Values title="Outputs" of={outputs} />
          {answer && (
            <Fold title="Answer" startsOpen>
              {answer}
            </Fold>
          )}
        </div>
      </div>
    </InReply>
  );
}

/** The last thing that it said, with its figures marked if they were checked. */
function answerIn({ parts, cards }: Reply) {
  const last = parts.findLast((part) => part.kind === "passage" && part.text.trim());
  if (last?.kind !== "passage") return null;
  const marked = cards
    .flatMap((card) => (card.activityType === "figures" ? card.content : []))
    .findLast(({ passage }) => passage === last.id);
  return marked ? <Answer data={marked} /> : <Markdown text={last.text} />;
}

function Values({ title, of }: { title: string; of: unknown }) {
  const given = Object.entries(isRecord(of) ? of : {}).filter(([, value]) => value !== null);
  if (!given.length) return null;
  const gist = given.map(([name, value]) =>
    typeof value === "object" ? inWords(name) : `${inWords(name)}: ${outline(value).slice(0, 80)}`,
  );
  return (
    <Fold title={title} note={gist.join(" · ")}>
      <dl tabIndex={0} className="max-h-96 divide-y overflow-y-auto rounded-xl bg-panel px-4">
        {given.map(([name, value]) => (
          <div key={name} className="gap-4 py-2 sm:flex">
            <dt className="w-32 shrink-0 text-soft">{inWords(name)}</dt>
            <dd className="min-w-0 whitespace-pre-wrap">{outline(value)}</dd>
          </div>
        ))}
      </dl>
    </Fold>
  );
}
