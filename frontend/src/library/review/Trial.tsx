import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, type Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Waiting } from "../../controls/Spinner";
import { groupedBy } from "../../grouping";
import { counted } from "../../wording";
import { revealed } from "../files/hidden";
import { PlaceLink } from "../files/PlaceLink";
import { Fold } from "../layout";
import { changing, type ImportedSkill, shown } from "../queries";
import { isInUse } from "../skill/versions";

type Attempt = Schemas["Attempt"];

const SCRIPT = /\.(py|sh|bash|zsh|[cm]?[jt]s|rb|pl)$/i;
const TRIED: Record<Attempt["kind"], string> = {
  host: "Tried to connect to",
  variable: "Looked for a key or setting in",
  read: "Tried to read",
  write: "Tried to write",
  program: "Tried to start",
  package: "Needed a package for",
};
const SOUGHT: Partial<typeof TRIED> = {
  host: "website",
  variable: "key",
  read: "file",
  write: "file",
};

const hasScripts = ({ files }: ImportedSkill) =>
  files.some(({ path, executable }) => executable || SCRIPT.test(path));

export function Trial({ skill }: { skill: ImportedSkill }) {
  const { trial, digest } = skill.imported;
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => changing(api.POST("/api/library/skills/{key}/trial", shown(skill))),
  });
  const canRun = hasScripts(skill);
  const isDue = canRun && !trial && !isInUse(skill);
  useEffect(() => {
    if (isDue && digest) mutate();
  }, [isDue, digest, mutate]);

  if (trial) return <Tried skill={skill} trial={trial} />;
  return (
    <div className="space-y-2 px-4 py-1.5 text-sm">
      <div className="flex min-h-8 items-center justify-between gap-3">
        <p className="shrink-0 font-medium">Trial run</p>
        {!canRun && <p className="text-soft">It has no scripts to try</p>}
        {isPending && <Waiting>Trying its scripts, sealed off…</Waiting>}
        {canRun && !isPending && (
          <Button onClick={() => mutate()}>{error ? "Try again" : "Try its scripts"}</Button>
        )}
      </div>
      <Failure of={error} />
    </div>
  );
}

function Tried({ skill, trial }: { skill: ImportedSkill; trial: Schemas["Trial"] }) {
  const { scripts, notes } = trial;
  const sought = tally(scripts.flatMap((one) => one.attempts));
  return (
    <Fold
      title="Trial run"
      note={sought ? `Reached for ${sought}` : `${counted(scripts.length, "script")} tried`}
      startsOpen={Boolean(sought) && scripts.length < 4 && !isInUse(skill)}
    >
      <ul className="space-y-3 empty:hidden">
        {scripts.map(({ script, ending, attempts }) => (
          <li key={script} className="space-y-1">
            <PlaceLink skill={skill} path={script} />
            <Bullets of={inWords(attempts)} />
            <p className="text-soft">{ending}</p>
          </li>
        ))}
      </ul>
      <p className="text-xs/5 text-soft">
        Its scripts were started with no internet, files or secrets, to see what they reach for.{" "}
        {notes.join(" ")}
      </p>
    </Fold>
  );
}

/** "2 websites, 1 key". */
function tally(attempts: Attempt[]): string {
  return [...groupedBy(attempts, ({ kind }) => SOUGHT[kind] ?? "")]
    .filter(([noun]) => noun)
    .map(([noun, alike]) => counted(new Set(alike.map(({ target }) => target)).size, noun))
    .join(", ");
}

function inWords(attempts: Attempt[]): string[] {
  return [...groupedBy(attempts, ({ kind }) => kind)].map(([kind, alike]) => {
    const targets = new Set(alike.map(({ target }) => revealed(target)));
    return `${TRIED[kind]} ${[...targets].join(", ")}`;
  });
}
