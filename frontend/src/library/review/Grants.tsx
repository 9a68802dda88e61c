import { Button } from "../../controls/Button";
import { useFirstFew } from "../../controls/useFirstFew";
import { Section } from "../layout";
import type { ImportedSkill } from "../queries";
import { isInUse } from "../skill/versions";
import { AddGrant } from "./AddGrant";
import { adding, type Draft, idOf, isTicked, proposalsOf, ticking } from "./draft";
import { GrantRow } from "./GrantRow";

type Props = { skill: ImportedSkill; draft: Draft; onChange: (draft: Draft) => void };

export const GRANTS = "grants";

const ALWAYS =
  "It can read and change the files of any conversation that uses it, and its instructions steer the agent there.";

export function Grants({ skill, draft, onChange }: Props) {
  const all = proposalsOf(skill.imported, draft);
  // Hosts can be many, but nothing that is about to be granted may be out of sight.
  const hosts = skill.imported.proposals.filter((one) => one.kind === "host" && !one.granted);
  const { shown, more } = useFirstFew(hosts, 5);
  const rows = all.filter(
    (one) => shown.includes(one) || !hosts.includes(one) || idOf(one) in draft.ticks,
  );
  const earlier = isInUse(skill) ? [] : all.filter((one) => one.granted_before);
  const rest = all.length
    ? "Its code reaches nothing else unless you tick it. Tick only what the job needs."
    : "Its code cannot reach the internet, the drive or your secrets, and was not seen to ask for them.";
  return (
    <Section id={GRANTS} title="What it may do" text={`${ALWAYS} ${rest}`}>
      {earlier.some((one) => !isTicked(one, draft)) && (
        <div className="flex flex-wrap items-center gap-2 rounded-xl bg-panel p-3 pl-4 text-sm">
          <p className="flex-1 basis-56">What you allowed before does not carry over by itself.</p>
          <Button onClick={() => onChange(ticking(draft, earlier, true))}>
            Tick the same as before
          </Button>
        </div>
      )}
      <ul className="card divide-y empty:hidden">
        {rows.map((one) => (
          <GrantRow
            key={idOf(one)}
            proposal={one}
            hadBefore={earlier.includes(one)}
            draft={draft}
            onChange={onChange}
          />
        ))}
      </ul>
      {rows.length < all.length && more}
      <AddGrant onAdd={(added) => onChange(adding(draft, added))} />
    </Section>
  );
}
