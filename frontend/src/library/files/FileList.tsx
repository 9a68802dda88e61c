import { Badge } from "../../controls/Badge";
import { useFirstFew } from "../../controls/useFirstFew";
import { byName } from "../../files/paths";
import { FileIcon } from "../../previews/FileIcon";
import { fileSize } from "../../wording";
import type { Skill } from "../queries";
import { openFile } from "./FileDialog";
import { revealed } from "./hidden";

const isInstructions = (path: string) => path.toLowerCase() === "skill.md";

export const instructionsPath = ({ files }: Skill) =>
  files.find(({ path }) => isInstructions(path))?.path ?? "SKILL.md";

/** SKILL.md leads, and what lies outside the skill's folder comes last. */
const rank = (path: string) => (isInstructions(path) ? 0 : path.startsWith("../") ? 2 : 1);

export function FileList({ skill }: { skill: Skill }) {
  const { shown, more } = useFirstFew(
    skill.files.toSorted((a, b) => rank(a.path) - rank(b.path) || byName(a.path, b.path)),
  );
  return (
    <>
      <ul className="-mx-2.5">
        {shown.map(({ path, size, executable }) => (
          <li key={path}>
            <button type="button" className="row" onClick={() => openFile({ skill, path })}>
              <FileIcon name={path} className="text-soft" />
              <span className="flex-1">{revealed(path)}</span>{" "}
              {executable && <Badge tone="quiet">Program</Badge>}{" "}
              <span className="shrink-0 text-xs text-soft">{fileSize(size)}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
