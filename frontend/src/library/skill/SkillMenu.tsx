import { useMutation } from "@tanstack/react-query";
import { CirclePause, Download, RefreshCw, Trash2, Undo2 } from "lucide-react";
import { api, body, request } from "../../api/client";
import { Menu, MenuItem } from "../../controls/Menu";
import { Waiting } from "../../controls/Spinner";
import { saveAs } from "../../files/saveAs";
import { announce, warnOfFailure } from "../../shell/Notices";
import { changing, named, type Skill } from "../queries";
import { askToDiscardDrafts, askToRemove, askToWithdraw } from "./removals";
import { published } from "./versions";

export function SkillMenu({ skill }: { skill: Skill }) {
  const { imported } = skill;
  const update = useMutation({ mutationFn: () => fetchUpdate(skill), onError: warnOfFailure });
  const save = useMutation({ mutationFn: () => download(skill), onError: warnOfFailure });
  return (
    <>
      {update.isPending && <Waiting>Checking…</Waiting>}
      <Menu label="More about this skill">
        {imported?.origin?.kind === "address" && (
          <MenuItem icon={RefreshCw} onSelect={update.mutate}>
            Check for an update
          </MenuItem>
        )}
        <MenuItem icon={Download} onSelect={save.mutate}>
          Export
        </MenuItem>
        {published(skill) && (
          <MenuItem icon={CirclePause} onSelect={() => askToWithdraw(skill)}>
            {skill.source === "written" ? "Unpublish" : "Withdraw approval"}
          </MenuItem>
        )}
        {skill.has_update && skill.is_written && (
          <MenuItem icon={Undo2} onSelect={() => askToDiscardDrafts(skill)}>
            Discard what is not published
          </MenuItem>
        )}
        {imported && skill.source !== "attached" && (
          <MenuItem icon={Trash2} onSelect={() => askToRemove(skill)}>
            Remove
          </MenuItem>
        )}
      </Menu>
    </>
  );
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
  saveAs(await zip.blob(), `${name}.zip`);
}
