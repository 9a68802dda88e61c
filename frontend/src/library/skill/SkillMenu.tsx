import { useMutation } from "@tanstack/react-query";
import { CirclePause, Download, RefreshCw, Trash2 } from "lucide-react";
import { api, body, request } from "../../api/client";
import { Menu, MenuItem } from "../../controls/Menu";
import { Waiting } from "../../controls/Spinner";
import { announce, warnOfFailure } from "../../shell/Notices";
import { openOverlay, type Removal } from "../../shell/overlay";
import { leaveFor, links } from "../../shell/route";
import { changing, named, refreshLibrary, type Skill } from "../queries";
import { published } from "./versions";

export function SkillMenu({ skill }: { skill: Skill }) {
  const { imported } = skill;
  const update = useMutation({ mutationFn: () => fetchUpdate(skill), onError: warnOfFailure });
  const save = useMutation({ mutationFn: () => download(skill), onError: warnOfFailure });
  const confirm = (removal: Removal) => openOverlay({ name: "removal", removal });
  return (
    <>
      {update.isPending && <Waiting>Checking…</Waiting>}
      <Menu label="More about this skill">
        {imported?.origin.kind === "address" && (
          <MenuItem icon={RefreshCw} onSelect={update.mutate}>
            Check for an update
          </MenuItem>
        )}
        <MenuItem icon={Download} onSelect={save.mutate}>
          Export
        </MenuItem>
        {published(skill) && (
          <MenuItem icon={CirclePause} onSelect={() => confirm(withdrawal(skill))}>
            Withdraw approval
          </MenuItem>
        )}
        {imported && (
          <MenuItem icon={Trash2} onSelect={() => confirm(removal(skill))}>
            Remove
          </MenuItem>
        )}
      </Menu>
    </>
  );
}

function withdrawal(skill: Skill): Removal {
  return {
    verb: "Withdraw",
    what: `the approval of ${skill.title}`,
    consequence: "Dabhand stops using it, and it loses what you allowed. It stays in the Library.",
    remove: () => changing(api.DELETE("/api/library/skills/{key}/approval", named(skill))),
  };
}

function removal(skill: Skill): Removal {
  return {
    what: skill.title,
    consequence:
      "Every version of it goes, with what you allowed. Conversations and stored secrets stay.",
    async remove() {
      await api.DELETE("/api/library/skills/{key}", named(skill));
      await leaveFor(links.library);
      announce(`${skill.title} was removed.`);
      await refreshLibrary();
    },
  };
}

async function fetchUpdate(skill: Skill) {
  const { id, skills } = await body(api.POST("/api/library/skills/{key}/update", named(skill)));
  const picks = skills.map(({ path }) => ({ path, on_conflict: "replace" as const }));
  const { imported, refused } = await changing(
    api.POST("/api/library/imports/{id}", { params: { path: { id } }, body: { picks } }),
  );
  if (!imported[0]) throw new Error(refused[0]?.reason ?? "No newer version could be read.");
  const { is_unchanged } = imported[0];
  announce(is_unchanged ? "There is no newer version." : "A newer version is ready to review.");
}

/** A plain link would hide the reason for a refusal. */
async function download({ key, name, imported }: Skill) {
  const version = imported ? `?version=${imported.number}` : "";
  const zip = await request(`/api/library/skills/${encodeURIComponent(key)}/export${version}`);
  const href = URL.createObjectURL(await zip.blob());
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
