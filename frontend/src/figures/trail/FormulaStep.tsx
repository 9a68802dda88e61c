import { useMemo } from "react";
import { capitalised } from "../../wording";
import { numbersIn } from "../areas";
import type { Placed, Traced } from "../numbers";
import { Constants } from "./Constants";
import { Heading, Sheet, Worked } from "./layout";
import { NumberList } from "./NumberList";
import { goOn } from "./open";

/** A workbook's own formula, and the figures in the cells that it draws on. */
export function FormulaStep({ number, all }: { number: Traced; all: Placed[] }) {
  const { text, label, place, formula = "", inputs, at, typed_by_model: typed = [] } = number;
  const drawnOn = useMemo(() => numbersIn(inputs ?? [], all, at?.sheet), [inputs, all, at]);
  return (
    <Sheet>
      <Heading value={text} label={label} />
      <p className="text-soft">{capitalised(place)}, holds this formula:</p>
      <Worked>
        <code>{formula.replace(/^=?/, "=")}</code>
      </Worked>
      <Constants constants={typed.map((value) => ({ value, typed_by_model: true }))} />
      {drawnOn.length === 0 && inputs && inputs.length > 0 && (
        <p className="text-soft">It draws on {inputs.join(", ")}, where no figure stands.</p>
      )}
      <NumberList numbers={drawnOn} onOpen={(input) => goOn({ number: input })} />
    </Sheet>
  );
}
