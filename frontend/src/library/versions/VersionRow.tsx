import { Undo2 } from "lucide-react";
import { api, type Schemas } from "../../api/client";
import { Badge } from "../../controls/Badge";
import { Button } from "../../controls/Button";
import { When } from "../../controls/When";
import { announce } from "../../shell/Notices";
import { openOverlay } from "../../shell/overlay";
import { links } from "../../shell/route";
import { Revealed } from "../files/Revealed";
import { changing, type ImportedSkill, named } from "../queries";
import { newest } from "../skill/versions";

export type Saved = Schemas["VersionEntry"];

/** A lone owner has no other name. */
export const who = (user: string) => (user === "owner" ? "the owner" : user);

type Props = { skill: ImportedSkill; saved: Saved; onCompare?: () => void };

export function VersionRow({ skill, saved, onCompare }: Props) {
  const { number, version, note, override, is_written, is_published, approved_by, approved_at } =
    saved;
  const mayReturn = skill.source !== "attached" && saved !== newest(skill);
  return (
    <li
      aria-label={`Version ${number}`}
      className="flex flex-wrap items-center gap-x-3 px-4 py-3 text-sm"
    >
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <p className="flex flex-wrap items-center gap-2">
          <a href={links.skill(skill.key, number)} className="font-medium hover:underline">
            Version {number}
          </a>
          {is_published && <Badge tone="good">In use</Badge>}
          {!approved_at && <Badge tone="quiet">{is_written ? "Draft" : "Not approved"}</Badge>}
          {override && <Badge tone="caution">Failed its tests</Badge>}
        </p>
        {note && (
          <p>
            <Revealed>{note}</Revealed>
          </p>
        )}
        <p className="text-xs/5 text-soft">
          {approved_at && is_written
            ? `Published${version ? ` as ${version}` : ""}`
            : is_written
              ? "Saved"
              : "Added"}{" "}
          by {who(saved.imported_by)} · <When at={saved.imported_at} />
          {approved_at && approved_by && !is_written && (
            <>
              {" "}
              · Approved by {who(approved_by)} · <When at={approved_at} />
            </>
          )}
        </p>
        {override && (
          <p className="text-xs/5">
            Published all the same, because: <q>{override}</q>
          </p>
        )}
      </div>
      <div className="flex gap-1">
        {onCompare && (
          <Button look="quiet" onClick={onCompare}>
            See changes
          </Button>
        )}
        {mayReturn && (
          <Button onClick={() => askToRollBack(skill, saved)}>
            <Undo2 /> Roll back
          </Button>
        )}
      </div>
    </li>
  );
}

function askToRollBack(skill: ImportedSkill, { number, approved_at }: Saved) {
  const effect = approved_at
    ? "Its files become the newest version, and Dabhand uses them at once."
    : "Its files become the newest draft. What is published stays in use.";
  const body = { number, base: newest(skill)?.digest ?? "" };
  openOverlay({
    name: "removal",
    removal: {
      verb: "Roll back",
      what: `to version ${number}`,
      consequence: `${effect} Every other version stays in the list.`,
      async remove() {
        await changing(api.POST("/api/library/skills/{key}/rollback", { ...named(skill), body }));
        announce(`${skill.title} is as it was in version ${number}.`);
      },
    },
  });
}
