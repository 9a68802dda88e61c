import { useMutation } from "@tanstack/react-query";
import { Paperclip } from "lucide-react";
import { useRef } from "react";
import { request } from "../../../api/client";
import { Bullets } from "../../../controls/Bullets";
import { Button } from "../../../controls/Button";
import { Caution } from "../../../controls/Caution";
import { Failure } from "../../../controls/Failure";
import { Switch } from "../../../controls/Switch";
import type { Picked } from "../../../files/batch";
import { Chip } from "../../../files/Chip";
import { useDrop } from "../../../files/dropping";
import { fileAddress, refreshFiles, useRemove } from "../../../files/queries";
import { useFileInput } from "../../../files/useFileInput";
import { openPreview } from "../../../previews/open";
import { useMaterials } from "../queries";
import { TEMPLATE } from "../steps/materials";
import { Blanks } from "./Blanks";
import { Part } from "./parts";
import { prepareTemplate } from "./queries";
import type { PartProps } from "./recipe";

const GIVEN = "given-template/";

type Wish = { name: string; file?: File; keeps_text: boolean | null };

export function Template({ conversation, recipe, onChange }: PartProps & { conversation: string }) {
  const { template } = recipe;
  const [ready, given] = [useMaterials(conversation, TEMPLATE), useMaterials(conversation, GIVEN)];
  const removing = useRemove(conversation);
  // The person may go on answering while the file is made ready.
  const latest = useRef(recipe);
  latest.current = recipe;
  const preparing = useMutation({
    async mutationFn({ file, ...wish }: Wish) {
      const address = fileAddress(conversation, GIVEN + wish.name);
      if (file) await request(address, { method: "PUT", body: file });
      return prepareTemplate(conversation, { ...wish, recipe });
    },
    onSuccess: (template) => onChange({ ...latest.current, template }),
    onSettled: () => refreshFiles(conversation),
  });

  function take([picked]: Picked[]) {
    if (picked) preparing.mutate({ name: picked.file.name, file: picked.file, keeps_text: null });
  }
  function remove() {
    removing.mutate([...ready, ...given]);
    onChange({ ...recipe, template: null });
  }
  const chooser = useFileInput(take, { accept: ".docx,.dotx" });
  useDrop("Drop a Word file to use it as the template", take);

  const [name, path] = [template?.name ?? "", ready[0] ?? ""];
  return (
    <Part
      id="template"
      title="Template"
      text="Any Word file will do: your letterhead, last month’s report, or one with placeholders such as [Month]. Without one, the report has a plain look of its own."
    >
      <div className="flex flex-wrap items-center gap-2">
        {template && (
          <ul className="max-w-full">
            <Chip
              entry={{ name, path, isFolder: false, files: [] }}
              onOpen={() => openPreview({ name, source: { conversation, path } })}
              onRemove={remove}
            />
          </ul>
        )}
        <Button busy={preparing.isPending} onClick={chooser.choose}>
          {!preparing.isPending && <Paperclip />} Choose {template ? "another" : "a"} Word file
        </Button>
        {chooser.input}
      </div>
      <Failure of={preparing.error ?? removing.error} />
      {template && !template.keeps_text && (
        <div className="card space-y-2 p-4 text-sm">
          <p>
            The report gets this file’s look, header and footer, with the skill’s name as its title.
            {template.removed.length > 0 &&
              " Its dates are brought up to date, and its old text and figures are taken out, such as:"}
          </p>
          {template.removed.length > 0 && <Bullets of={template.removed} />}
        </div>
      )}
      {template && template.standing.length > 0 && (
        <Caution>
          <p>These figures would stand in every report. Take out any that are old, in Word.</p>
          <Bullets of={template.standing} />
        </Caution>
      )}
      {template?.has_placeholders && given.includes(GIVEN + name) && (
        <Switch
          isOn={template.keeps_text}
          disabled={preparing.isPending}
          onSwitch={(keeps_text) => preparing.mutate({ name, keeps_text })}
        >
          Keep its text, and fill in its placeholders
        </Switch>
      )}
      {template && <Blanks recipe={recipe} template={template} onChange={onChange} />}
    </Part>
  );
}
