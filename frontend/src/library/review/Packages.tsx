import { Package as PackageIcon } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Badge } from "../../controls/Badge";
import { Button } from "../../controls/Button";
import { useFirstFew } from "../../controls/useFirstFew";
import { Section } from "../layout";
import type { ImportedSkill } from "../queries";
import { INDEXES, PackagesDialog } from "./PackagesDialog";

export function Packages({ skill }: { skill: ImportedSkill }) {
  const { shown, more } = useFirstFew(skill.imported.packages, 8);
  if (!shown.length) return null;
  return (
    <Section
      title="What it installs"
      text="Other people’s code, fetched for this skill alone when it is first used. The scan has not read it."
    >
      <ul className="card divide-y text-sm">
        {shown.map((one) => (
          <Row key={`${one.index} ${one.requirement}`} {...one} />
        ))}
      </ul>
      {more}
      <EditPackages skill={skill} />
    </Section>
  );
}

export function EditPackages({ skill }: { skill: ImportedSkill }) {
  const [isEditing, setEditing] = useState(false);
  return (
    <div>
      <Button onClick={() => setEditing(true)}>
        {skill.imported.packages.length ? "Change the list" : "Add a package"}
      </Button>
      {isEditing && <PackagesDialog skill={skill} onClose={() => setEditing(false)} />}
    </div>
  );
}

function Row({ index, requirement, file, declared }: Schemas["Package"]) {
  const found = declared
    ? `Listed in ${file}.`
    : `The name was worked out from ${file}, so check that it is right.`;
  return (
    <li aria-label={requirement} className="flex gap-3 px-4 py-3">
      <PackageIcon className="mt-0.5 text-soft" />
      <div className="min-w-0 space-y-0.5">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
          {requirement} {!declared && <Badge tone="caution">Inferred</Badge>}
        </p>
        <p className="text-soft">
          For {INDEXES[index]}. {file ? found : "Added by hand."}
        </p>
      </div>
    </li>
  );
}
