import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Caution } from "../../controls/Caution";
import { Loaded } from "../../controls/Loaded";
import { useFirstFew } from "../../controls/useFirstFew";
import { SourceView } from "../../previews/SourceView";
import { capitalised } from "../../wording";
import { labelOf } from "../numbers";
import { useTrail } from "../queries";
import { Constants } from "./Constants";
import { FigureRow, Heading, Rows, Sheet, Worked } from "./layout";
import { goOn } from "./open";
import { citedBy, GivenBy, ReadFrom, Tables } from "./origins";

type Props = { conversation: string; id: string; written?: string };

/** A figure of the ledger. `written` is how the file or the answer shows it. */
export function FigureStep({ conversation, id, written }: Props) {
  const query = useTrail(conversation, id);
  if (query.data) return <Found conversation={conversation} trail={query.data} written={written} />;
  return (
    <div className="m-auto p-4">
      <Loaded query={query}>{() => null}</Loaded>
    </div>
  );
}

function Found({ conversation, trail, written }: Omit<Props, "id"> & { trail: Schemas["Trail"] }) {
  const { value, label, source, given, formula, cells, constants, notes, doubt } = trail;
  const [table, setTable] = useState(0);
  const cited = citedBy(trail, table);
  return (
    <>
      <Sheet isOverSource={Boolean(cited)}>
        <Heading
          value={written ?? value}
          label={formula?.startsWith(label) ? "" : labelOf(label)}
        />
        {doubt && <Caution>{doubt}</Caution>}
        {formula && (
          <Worked>
            {capitalised(formula)}
            {/* Words about a table end in a range, and "A2:D241 = 103" would mislead. */}
            {cells.length === 0 && (
              <>
                {" "}
                = <strong className="font-semibold">{value}</strong>
              </>
            )}
          </Worked>
        )}
        {source && <ReadFrom source={source} />}
        {given && <GivenBy given={given} />}
        <Constants constants={constants} />
        {cells.length > 1 && <Tables tables={cells} shown={table} onShow={setTable} />}
        {notes.map((note) => (
          <p key={note} className="text-soft">
            {note}
          </p>
        ))}
        <Operands operands={trail.operands} />
      </Sheet>
      {cited && (
        <div className="min-h-0 flex-1">
          <SourceView conversation={conversation} {...cited} />
        </div>
      )}
    </>
  );
}

function Operands({ operands }: { operands: Schemas["Brief"][] }) {
  const { shown, more } = useFirstFew(operands);
  // Five rows that all say "Tickets" are told apart by their files.
  const areAlike = operands.every(({ label, file }) => file && label === operands[0]?.label);
  const wordsFor = ({ label, file, kind }: Schemas["Brief"]) =>
    areAlike && file
      ? { label: file, detail: labelOf(label) }
      : { label: labelOf(label), detail: file ?? (kind === "given" ? "Given" : "Worked out") };
  return (
    <>
      <Rows label="Made from">
        {shown.map((operand) => (
          <FigureRow
            key={operand.id}
            value={operand.value}
            {...wordsFor(operand)}
            onOpen={() => goOn({ operand })}
          />
        ))}
      </Rows>
      {more}
    </>
  );
}
