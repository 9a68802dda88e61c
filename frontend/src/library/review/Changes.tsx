import type { Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { useFirstFew } from "../../controls/useFirstFew";
import { revealed } from "../files/hidden";
import { Revealed } from "../files/Revealed";
import { Fold, Section } from "../layout";
import type { ImportedSkill } from "../queries";
import { numbered } from "./diff";

export const KINDS = { added: "New file", removed: "Removed", changed: "Changed" };
const SHADES: Record<string, string> = { "+": "bg-accent/14", "-": "bg-danger/12" };
const FEW = 3;

export function Changes({ skill, isFolded }: { skill: ImportedSkill; isFolded?: boolean }) {
  const { changes } = skill.imported;
  if (!changes) return null;
  return (
    <Section title={`What differs from version ${changes.since}`}>
      <Differences changes={changes} isFolded={isFolded} />
    </Section>
  );
}

type Props = { changes: Schemas["Changes"]; isFolded?: boolean };

export function Differences({ changes, isFolded }: Props) {
  const { files, packages_added, packages_removed } = changes;
  const { shown, more } = useFirstFew(files, 20);
  return (
    <>
      {!files.length && <p className="text-sm/6 text-soft">Its files are the same.</p>}
      <div className="card divide-y empty:hidden">
        {shown.map((file) => (
          <Fold
            key={file.path}
            title={revealed(file.path)}
            note={KINDS[file.kind]}
            startsOpen={!isFolded && files.length <= FEW}
          >
            {file.diff.length > 0 && <Diff file={file} />}
            {file.note && <p className="text-soft">{file.note}</p>}
          </Fold>
        ))}
      </div>
      {more}
      <Bullets
        of={[
          ...packages_added.map((name) => `It now installs ${name}`),
          ...packages_removed.map((name) => `It no longer installs ${name}`),
        ]}
      />
    </>
  );
}

export function Diff({ file }: { file: Schemas["FileChange"] }) {
  const { shown, more } = useFirstFew(numbered(file.diff), 60);
  return (
    <div dir="ltr" className="overflow-hidden rounded-xl border py-1.5">
      {shown.map(({ at, sign, number, text }) => {
        const Text = sign === "+" ? "ins" : sign === "-" ? "del" : "span";
        return (
          <div key={at} className={`flex gap-2 pr-3 font-mono text-xs/5.5 ${SHADES[sign] ?? ""}`}>
            <span className="w-9 shrink-0 text-right text-soft select-none">{number}</span>
            <span className="w-2 shrink-0 select-none">{sign}</span>
            <Text className="min-w-0 whitespace-pre-wrap no-underline">
              <Revealed>{text}</Revealed>
            </Text>
          </div>
        );
      })}
      {more}
    </div>
  );
}
