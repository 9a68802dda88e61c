import { useState } from "react";
import { Badge } from "../../controls/Badge";
import { Revealed } from "../files/Revealed";
import { originInWords, RUNTIMES } from "../origins";
import type { Skill } from "../queries";
import { StateBadges } from "../StateBadges";
import { usageInWords } from "../usage";
import { Actions } from "./Actions";
import { RunByForm } from "./RunByForm";
import { TryIt } from "./TryIt";
import { isEarlier, isInUse } from "./versions";

const LONG = 420;

export function Heading({ skill, takesFocus }: { skill: Skill; takesFocus?: boolean }) {
  const { title, description, author, licence, source, state, runtime_type } = skill;
  const [isCut, setCut] = useState(description.length > LONG);
  const isUsable = state === "published" && isInUse(skill);
  const facts = [
    originInWords({ source, origin: skill.imported?.origin ?? null }),
    runtime_type && runtime_type !== "prompt" && RUNTIMES[runtime_type],
    author && `By ${author}`,
    licence ? `Licence: ${licence.name}` : source === "imported" && "No licence is stated",
    usageInWords(skill),
  ];
  return (
    <div className="space-y-3 pt-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <h2 className="text-2xl font-semibold tracking-tight">
          <Revealed>{title}</Revealed>
        </h2>
        {isEarlier(skill) ? (
          <Badge tone="quiet">Not in use</Badge>
        ) : (
          <StateBadges
            entry={{ ...skill, gravest: skill.imported?.findings[0]?.severity ?? null }}
          />
        )}
      </div>
      <div>
        <p className={`leading-7 ${isCut ? "line-clamp-4" : ""}`}>
          <Revealed>{description}</Revealed>
        </p>
        {isCut && (
          <button type="button" className="text-sm text-accent" onClick={() => setCut(false)}>
            Read all of it
          </button>
        )}
      </div>
      <p className="text-sm/6 text-soft">
        <Revealed>{facts.filter(Boolean).join(" · ")}</Revealed>
      </p>
      <Actions skill={skill} />
      {isUsable && <TryIt skill={skill} takesFocus={takesFocus} />}
      {isUsable && runtime_type !== "prompt" && <RunByForm name={skill.name} />}
    </div>
  );
}
