import { useMutation } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, body, type Schemas } from "../../api/client";
import { Button, IconButton } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { TextInput } from "../../controls/TextInput";
import { leaveFor, links } from "../../shell/route";
import { type ImportedSkill, named, refreshLibrary } from "../queries";
import { isInUse } from "../skill/versions";

type Package = Schemas["Package"];

export const INDEXES: Record<Package["index"], string> = { pypi: "Python", npm: "Node" };
const BLANK: Package = { index: "pypi", requirement: "" };

export function PackagesDialog({ skill, onClose }: { skill: ImportedSkill; onClose: () => void }) {
  const { digest, packages } = skill.imported;
  const [rows, setRows] = useState(new Map((packages.length ? packages : [BLANK]).entries()));
  const put = (id: number, row: Package) => setRows(new Map(rows).set(id, row));
  const saving = useMutation({
    async mutationFn() {
      const list = [...rows.values()]
        .map((row) => ({ ...row, requirement: row.requirement.trim() }))
        .filter((row) => row.requirement);
      const change = { ...named(skill), body: { digest, packages: list } };
      await body(api.PUT("/api/library/skills/{key}/packages", change));
      await leaveFor(links.skill(skill.key));
      await refreshLibrary();
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title="Packages to install" onClose={onClose}>
      <p className="text-sm/6 text-soft">
        Anyone can publish a package, so spell each name exactly.
        {isInUse(skill) && " A new list takes effect once you have approved it."}
      </p>
      <form action={() => saving.mutate()} className="space-y-3">
        {[...rows].map(([id, { index, requirement }], at) => (
          <div key={id} className="grid grid-cols-[6.5rem_1fr_auto] items-center gap-2">
            <select
              aria-label={`Language of package ${at + 1}`}
              value={index}
              onChange={({ target }) =>
                put(id, { index: target.value as Package["index"], requirement })
              }
              className="input"
            >
              {Object.entries(INDEXES).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
            <TextInput
              aria-label={`Package ${at + 1}`}
              autoFocus={!requirement}
              placeholder="Its name"
              value={requirement}
              onText={(typed) => put(id, { index, requirement: typed })}
            />
            <IconButton
              icon={Trash2}
              label={`Remove ${requirement || "this package"}`}
              onClick={() => setRows(new Map([...rows].filter(([other]) => other !== id)))}
            />
          </div>
        ))}
        <Failure of={saving.error && withoutPlaces(saving.error)} />
        <div className="flex justify-between gap-2 border-t pt-4">
          <Button onClick={() => put(Math.max(0, ...rows.keys()) + 1, BLANK)}>
            <Plus /> Add another
          </Button>
          <Button type="submit" look="primary" busy={saving.isPending}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Each complaint quotes the name, so its place in the request adds nothing. */
function withoutPlaces({ message }: Error) {
  return { message: message.replace(/packages\.\d+\S*: /g, "") };
}
