import { LightbulbOff } from "lucide-react";
import { Caution } from "../../controls/Caution";
import { Empty } from "../../controls/Empty";
import { Loaded } from "../../controls/Loaded";
import { useFirstFew } from "../../controls/useFirstFew";
import { When } from "../../controls/When";
import { links } from "../../shell/route";
import { revealed } from "../files/hidden";
import { LibraryPage } from "../LibraryPage";
import { Section } from "../layout";
import { EntryRow } from "../list/EntryRow";
import { type Entry, useEntries } from "../queries";
import { LessonCard } from "./LessonCard";
import { type Learning, type Lesson, useLearning } from "./queries";
import { Remembered } from "./Remembered";

export function LearnedView() {
  return (
    <LibraryPage>
      <Loaded query={useLearning()}>
        {(learning) => (learning.is_on ? <Learned learning={learning} /> : <TurnedOff />)}
      </Loaded>
    </LibraryPage>
  );
}

function TurnedOff() {
  const text =
    "Dabhand suggests nothing, and uses nothing that it has learned. None of it was deleted. Whoever runs Dabhand can turn it on again.";
  return <Empty icon={LightbulbOff} title="Learning is turned off" text={text} />;
}

function Learned({ learning }: { learning: Learning }) {
  const { problems, waiting, folder } = learning;
  return (
    <>
      {problems.length > 0 && (
        <Caution>
          {problems.map((problem) => (
            <p key={problem}>{revealed(problem)}</p>
          ))}
        </Caution>
      )}
      {waiting.length > 0 && <Waiting lessons={waiting} />}
      <Remembered learning={learning} />
      <Section title="Learned skills" text="Open one to read, edit or remove it.">
        <Loaded query={useEntries()}>{(all) => <Skills all={all} />}</Loaded>
      </Section>
      <p className="text-xs/5 text-soft">
        All of this is kept as ordinary files in {folder}. A change made there waits here first.
      </p>
    </>
  );
}

function Waiting({ lessons }: { lessons: Lesson[] }) {
  const { shown, more } = useFirstFew(lessons, 10);
  return (
    <Section title="Waiting for you" text="None of these is used until you keep it.">
      {shown.map((lesson) => (
        <LessonCard key={lesson.id} lesson={lesson}>
          <p className="text-xs text-soft">
            <When at={lesson.created_at} />
            {lesson.conversation && (
              <>
                {" · "}
                <a href={links.conversation(lesson.conversation)} className="link">
                  From a conversation
                </a>
              </>
            )}
          </p>
        </LessonCard>
      ))}
      {more}
    </Section>
  );
}

function Skills({ all }: { all: Entry[] }) {
  const { shown, more } = useFirstFew(all.filter(({ source }) => source === "learned"));
  if (!shown.length) {
    return (
      <p className="card p-4 text-sm/6 text-soft">
        None yet. When a chat has gone well, say “save this as a skill”.
      </p>
    );
  }
  return (
    <>
      <ul className="card divide-y overflow-hidden">
        {shown.map((entry) => (
          <EntryRow
            key={entry.key}
            entry={entry}
            rival={all.find(({ key }) => key === entry.shadowed_by)}
          />
        ))}
      </ul>
      {more}
    </>
  );
}
