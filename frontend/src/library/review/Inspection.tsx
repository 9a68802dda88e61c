import { Fold, Section } from "../layout";
import type { ImportedSkill } from "../queries";
import { isInUse } from "../skill/versions";
import { Findings, tally } from "./Findings";
import { Opinion } from "./Opinion";
import { Trial } from "./Trial";

const LOOKED_FOR =
  "The scan looks for code that downloads and runs programs, reads credentials, sends data out or disguises itself, and for hidden characters, binaries and instructions that work against you.";

export function Inspection({ skill }: { skill: ImportedSkill }) {
  const { findings } = skill.imported;
  const isMinor = findings.length > 0 && findings.every(({ severity }) => severity === "low");
  return (
    <Section title="What the checks found" text="Checks can miss things, so they are only advice.">
      <div className="card divide-y">
        <Fold
          title="Scan"
          note={tally(findings) || "No findings"}
          startsOpen={!isMinor && !isInUse(skill)}
        >
          <Findings skill={skill} findings={findings} />
          <p className="text-xs/5 text-soft">{LOOKED_FOR}</p>
        </Fold>
        <Trial skill={skill} />
        <Opinion skill={skill} />
      </div>
    </Section>
  );
}
