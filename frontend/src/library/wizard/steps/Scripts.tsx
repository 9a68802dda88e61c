import { useQuery } from "@tanstack/react-query";
import { about, api, body } from "../../../api/client";
import { Field } from "../../../controls/Field";
import { Loaded } from "../../../controls/Loaded";
import { useAttached } from "../../../files/queries";
import { Section } from "../../layout";
import { Findings } from "../../review/Findings";
import { Prose } from "../Prose";
import { useMaterials } from "../queries";
import { SCRIPTS } from "./materials";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";
import { Shelf } from "./Shelf";

export function Scripts({ sitting: { id }, blueprint: { script_uses }, edit, check }: StepProps) {
  const scripts = useMaterials(id, SCRIPTS);
  return (
    <Sheet
      title="Does it use any scripts?"
      text="Most skills need none. If someone has written a small program for this job, add it here. It is scanned, and runs only in a sealed-off sandbox."
    >
      <Shelf draft={id} folder={SCRIPTS} action="Add scripts" />
      {scripts.map((path) => (
        <Field key={path} label={`When to run ${path.slice(SCRIPTS.length)}`}>
          {(labelled) => (
            <Prose
              {...labelled}
              placeholder="For example: To work out the refund, once the order is known."
              value={script_uses[path] ?? ""}
              onText={(use) => edit({ script_uses: { ...script_uses, [path]: use } })}
            />
          )}
        </Field>
      ))}
      <Remarks of={remarksOn("scripts", check)} />
      {scripts.length > 0 && <Scan draft={id} />}
    </Sheet>
  );
}

function Scan({ draft }: { draft: string }) {
  const scan = useQuery({
    queryKey: ["wizard", "findings", draft, useAttached(draft).data],
    queryFn: () => body(api.GET("/api/library/wizard/drafts/{id}/findings", about(draft))),
    gcTime: 0,
  });
  return (
    <Section title="What the scan found" text="A scan can miss things, so it is only advice.">
      <div className="card space-y-3 p-4 text-sm">
        <Loaded query={scan}>
          {(found) => (found.length ? <Findings findings={found} /> : <p>Nothing of concern.</p>)}
        </Loaded>
      </div>
    </Section>
  );
}
