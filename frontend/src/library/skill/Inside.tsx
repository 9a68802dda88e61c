import { Bullets } from "../../controls/Bullets";
import { counted } from "../../wording";
import { FileList } from "../files/FileList";
import { Instructions } from "../files/Instructions";
import { Revealed } from "../files/Revealed";
import { Fold, Section } from "../layout";
import { isImported, type Skill } from "../queries";
import { EditPackages } from "../review/Packages";

export function Inside({ skill }: { skill: Skill }) {
  const { files, warnings, keys, licence } = skill;
  return (
    <Section title="What is in it">
      <div className="card divide-y">
        <Fold title="Instructions" note="What it tells the agent">
          <Instructions skill={skill} />
        </Fold>
        <Fold title="Files" note={counted(files.length, "file")}>
          <FileList skill={skill} />
        </Fold>
        {isImported(skill) && !skill.imported.packages.length && (
          <Fold title="Packages" note="None">
            <p className="text-soft">It was not seen to need anything installed.</p>
            <EditPackages skill={skill} />
          </Fold>
        )}
        {warnings.length > 0 && (
          <Fold title="Repairs" note={counted(warnings.length, "repair")}>
            <p className="text-soft">It was read as its author most likely meant it.</p>
            <Bullets of={warnings} />
          </Fold>
        )}
        {licence?.text && (
          <Fold title="Licence" note={licence.name}>
            <p className="text-xs/5 whitespace-pre-wrap">{licence.text}</p>
          </Fold>
        )}
        <Fold title="Details" note="Origin and front matter">
          <Pairs of={whereabouts(skill)} />
          <h3 className="pt-1 font-medium">As its author describes it</h3>
          <Pairs of={keys} />
        </Fold>
      </div>
    </Section>
  );
}

function whereabouts({ name, original_name, folder, imported }: Skill) {
  return {
    Name: name,
    "Its author’s name for it": original_name,
    "Imported from": imported?.origin?.name,
    Folder: folder ?? imported?.origin?.path,
    Revision: imported?.origin?.revision?.slice(0, 12),
    Plugin: [imported?.plugin?.name, imported?.plugin?.version].filter(Boolean).join(" "),
  };
}

function Pairs({ of }: { of: Record<string, string | null | undefined> }) {
  return (
    <dl className="divide-y rounded-xl border px-3.5">
      {Object.entries(of).map(
        ([name, value]) =>
          value && (
            <div key={name} className="gap-4 py-2 sm:flex">
              <dt className="shrink-0 text-soft sm:w-44">
                <Revealed>{name}</Revealed>
              </dt>
              <dd className="min-w-0 whitespace-pre-wrap">
                <Revealed>{value}</Revealed>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
