import { useMemo, useState } from "react";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { TextInput } from "../../controls/TextInput";
import { useFirstFew } from "../../controls/useFirstFew";
import { finder } from "../../searching";
import { links } from "../../shell/route";
import { useStatus } from "../../status/queries";
import { counted } from "../../wording";
import { Column, Foot, Section } from "../layout";
import { abandon, changeRows, type Picking, take } from "./flow";
import { OfferedRow } from "./OfferedRow";
import { isTaken, type Row } from "./picks";
import { Refusals } from "./Refusals";
import { TakenNames } from "./TakenNames";

const FEW = 6;
const NO_SANDBOX = {
  message: "Each skill is scanned in the sandbox, so none can be imported until that works.",
};

export function Picker(picking: Picking) {
  const { offer, rows, error } = picking;
  const lacksSandbox = Boolean(useStatus().data?.sandbox.problem);
  const count = rows.filter(isTaken).length;

  function cancel() {
    abandon();
    location.replace(links.library);
  }

  return (
    <>
      <Column>
        <Section
          title={`${rows.length ? counted(rows.length, "skill") : "No skill to import"} in ${offer.name}`}
          text={
            rows.length > 1 ? "Tick those that you want. None is used until you approve it." : ""
          }
        >
          <Bullets of={offer.notes} />
          <Refusals refused={offer.refused} startsOpen={rows.length < FEW} />
          {rows.length > 0 && <Rows {...picking} />}
        </Section>
      </Column>
      <Foot>
        <div className="w-full empty:hidden">
          <Failure of={error ? (lacksSandbox ? NO_SANDBOX : error) : null} />
        </div>
        <Button onClick={cancel}>Cancel</Button>
        <Button look="primary" disabled={!count} onClick={() => take(picking)}>
          Import {count > 0 && counted(count, "skill")}
        </Button>
      </Foot>
    </>
  );
}

function Rows({ offer, rows }: Picking) {
  const [typed, setTyped] = useState("");
  const find = useMemo(() => finder(offer.skills, textOf), [offer]);
  const found = new Set(find(typed));
  const matching = rows.filter(({ skill }) => found.has(skill));
  // Those that were asked for lead, and among them those that need a decision.
  const rank = ({ skill }: Row) => (skill.wanted ? Number(!skill.clash) : 2);
  const { shown, more } = useFirstFew(
    matching.toSorted((one, other) => rank(one) - rank(other)),
    50,
  );
  const tickAll = (isTicked: boolean) =>
    changeRows((row) => (found.has(row.skill) ? { ...row, isTicked } : row));
  return (
    <>
      {rows.length > 1 && (
        <div className="flex flex-wrap items-center justify-end gap-1">
          {rows.length >= FEW && (
            <div className="basis-full sm:mr-2 sm:flex-1">
              <TextInput
                type="search"
                aria-label="Search these skills"
                placeholder="Search these skills"
                value={typed}
                onText={setTyped}
              />
            </div>
          )}
          <Button look="quiet" onClick={() => tickAll(true)}>
            {typed.trim() ? "Select these" : "Select all"}
          </Button>
          <Button look="quiet" onClick={() => tickAll(false)}>
            {typed.trim() ? "Unselect these" : "Select none"}
          </Button>
        </div>
      )}
      <TakenNames rows={rows} />
      <ul className="card divide-y">
        {shown.map((row) => (
          <OfferedRow key={row.skill.path} row={row} isAlone={rows.length === 1} />
        ))}
        {!shown.length && <li className="p-4 text-sm text-soft">No skill matches.</li>}
      </ul>
      {more}
    </>
  );
}

function textOf({ name, title, description, plugin, path }: Row["skill"]): string {
  return [name, title, description, plugin, path].join(" ");
}
