import { TriangleAlert } from "lucide-react";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Caution } from "../controls/Caution";
import { Disclosure } from "../controls/Disclosure";
import { Failure } from "../controls/Failure";
import { Waiting } from "../controls/Spinner";
import { counted } from "../wording";
import { useIndex, useIndexAgain } from "./queries";
import { withinDrive } from "./source";

type Index = Schemas["IndexState"];

/** How far search has got with the drive, and what it cannot do. */
export function IndexStatus() {
  const { data: index } = useIndex();
  if (!index?.files) return null;
  return (
    <div className="space-y-2 empty:hidden">
      {index.problem ? (
        <Failure of={{ message: `New files cannot be read for search. ${index.problem}` }}>
          <TryAgain />
        </Failure>
      ) : (
        index.unread + index.unembedded > 0 && <Progress {...index} />
      )}
      {index.model === "off" && (
        <p className="text-xs/5 text-soft">
          Search finds the words that you type. Search by meaning is turned off.
        </p>
      )}
      {index.model === "failed" && (
        <Caution>
          <p className="font-medium">
            Search finds the words that you type, but not their meaning.
          </p>
          <p>{index.model_problem}</p>
          <TryAgain />
        </Caution>
      )}
      {index.unsearched_count > 0 && <Unsearched {...index} />}
    </div>
  );
}

function Progress({ files, unread, unembedded, model }: Index) {
  const done = files - (unread || unembedded);
  const count = `${done.toLocaleString("en")} of ${counted(files, "file")}`;
  return (
    <div>
      <Waiting>
        {unread ? `Reading for search: ${count}` : `Words can be found. Adding meaning: ${count}`}
      </Waiting>
      <div className="h-1 overflow-hidden rounded-full bg-ink/10">
        <div className="h-full bg-accent" style={{ width: `${(100 * done) / files}%` }} />
      </div>
      {model === "downloading" && (
        <p className="pt-2 text-xs/5 text-soft">
          Downloading the model for search by meaning, once. Your files stay on this machine.
        </p>
      )}
    </div>
  );
}

function Unsearched({ unsearched, unsearched_count }: Index) {
  const more = unsearched_count - unsearched.length;
  const summary = (
    <>
      <TriangleAlert className="text-caution" />
      Search could not read {counted(unsearched_count, "file")}
    </>
  );
  return (
    <Disclosure summary={summary}>
      <ul className="mb-3 ml-6.5 space-y-1.5 text-sm">
        {unsearched.map(({ path, problem }) => (
          <li key={path}>
            <span className="font-medium">{withinDrive(path)}</span> {problem}
          </li>
        ))}
        {more > 0 && <li>And {more.toLocaleString("en")} more.</li>}
      </ul>
      <div className="ml-6.5">
        <TryAgain />
      </div>
    </Disclosure>
  );
}

function TryAgain() {
  const again = useIndexAgain();
  return (
    <>
      <Button busy={again.isPending} onClick={() => again.mutate()}>
        Try again
      </Button>
      <Failure of={again.error} />
    </>
  );
}
