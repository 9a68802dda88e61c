import { Paperclip } from "lucide-react";
import { Button } from "../../../controls/Button";
import { Failure } from "../../../controls/Failure";
import type { Picked } from "../../../files/batch";
import { Chip } from "../../../files/Chip";
import { useDrop } from "../../../files/dropping";
import { useRemove } from "../../../files/queries";
import { useFileInput } from "../../../files/useFileInput";
import { openPreview } from "../../../previews/open";
import { useMaterials } from "../queries";
import { useAdding } from "./materials";

type Props = {
  draft: string;
  folder: string;
  /** What its button says. */
  action: string;
  /** With this, it holds one file of that kind, and a new one takes its place. */
  only?: string;
};

/** The files in one of a draft's folders, and the ways to add to them. */
export function Shelf({ draft, folder, action, only }: Props) {
  const paths = useMaterials(draft, folder);
  const adding = useAdding(draft, folder);
  const removing = useRemove(draft);
  function add(picked: Picked[]) {
    if (!only) return adding.mutate(picked);
    const replace = ([added]: string[]) =>
      added && removing.mutate(paths.filter((path) => path !== added));
    adding.mutate(picked.slice(0, 1), { onSuccess: replace });
  }
  const chooser = useFileInput(add, { multiple: !only, accept: only });
  useDrop("Drop files to add them to the skill", add);
  return (
    <div className="space-y-2">
      <ul className="flex flex-wrap gap-2">
        {paths.map((path) => {
          const name = path.slice(folder.length);
          return (
            <Chip
              key={path}
              entry={{ name, path, isFolder: false, files: [] }}
              onOpen={() => openPreview({ name, source: { conversation: draft, path } })}
              onRemove={() => removing.mutate([path])}
            />
          );
        })}
        <li>
          <Button busy={adding.isPending} onClick={chooser.choose}>
            {!adding.isPending && <Paperclip />} {action}
          </Button>
        </li>
      </ul>
      {chooser.input}
      <Failure of={removing.error} />
    </div>
  );
}
