import type { Schemas } from "../../api/client";
import { useFirstFew } from "../../controls/useFirstFew";
import { revealed } from "../files/hidden";
import { Revealed } from "../files/Revealed";
import { Fold } from "../layout";
import { Diff, KINDS } from "../review/Changes";
import { numbered } from "../review/diff";
import { Findings } from "../review/Findings";
import { fileLink, type Lesson } from "./queries";

type Change = Schemas["FileChange"];

const HEADINGS: Record<string, string> = {
  description: "What it is for",
  triggers: "How people ask for it",
  instructions: "Instructions",
};
const SIGNED = "pl-7 -indent-4 before:inline-block before:w-4 before:indent-0";
const SHADES: Record<string, string> = {
  "+": `${SIGNED} bg-accent/14 no-underline before:content-['+']`,
  "-": `${SIGNED} bg-danger/12 decoration-danger/60 before:content-['−']`,
  " ": "pl-7",
};

/** All that keeping a lesson does. It may be a stranger's text, so none of it is formatted. */
export function Effect({ lesson }: { lesson: Lesson }) {
  const { passages, files, findings } = lesson.effect;
  return (
    <>
      <Findings findings={findings} />
      {passages.map((passage) => (
        <Passage key={passage.path} passage={passage} />
      ))}
      <div className="divide-y rounded-xl border empty:hidden">
        {files.map((file) => (
          <File key={file.path} lesson={lesson} file={file} />
        ))}
      </div>
    </>
  );
}

function Passage({ passage: { path, kind, diff, note } }: { passage: Change }) {
  const { shown, more } = useFirstFew(numbered(diff), 400);
  // Where all of it is new, shading would tell nothing.
  const isPlain = kind === "added" && path in HEADINGS;
  return (
    <div className="space-y-1">
      {path in HEADINGS && <h3 className="text-xs font-medium text-soft">{HEADINGS[path]}</h3>}
      <div className="overflow-hidden rounded-xl border py-1.5 empty:hidden">
        {shown.map(({ at, sign, text }) => {
          const mark = isPlain ? "" : sign;
          const Line = mark === "+" ? "ins" : mark === "-" ? "del" : "span";
          return (
            <Line
              key={at}
              className={`block min-h-3 px-3 whitespace-pre-wrap ${SHADES[mark] ?? ""}`}
            >
              <Revealed>{text}</Revealed>
            </Line>
          );
        })}
        {more}
      </div>
      {note && <p className="text-soft">{note}</p>}
    </div>
  );
}

function File({ lesson, file }: { lesson: Lesson; file: Change }) {
  const isInstructions = file.path.toLowerCase() === "skill.md";
  const canDownload = lesson.state === "waiting" && file.kind !== "removed";
  return (
    <Fold
      title={isInstructions ? "Exactly as written" : revealed(file.path)}
      note={isInstructions ? file.path : KINDS[file.kind]}
      startsOpen={
        !lesson.conversation && file.kind !== "removed" && lesson.effect.files.length <= 3
      }
    >
      {file.diff.length > 0 && <Diff file={file} />}
      {file.note && <p className="text-soft">{file.note}</p>}
      {canDownload && !(isInstructions && file.diff.length > 0) && (
        <a href={fileLink(lesson, file.path)} download className="link">
          Download it
        </a>
      )}
    </Fold>
  );
}
