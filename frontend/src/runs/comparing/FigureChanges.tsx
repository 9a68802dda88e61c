import type { Schemas } from "../../api/client";
import { Mark } from "../../figures/Mark";
import { labelOf } from "../../figures/numbers";
import { capitalised } from "../../wording";
import { Changes } from "./Changes";

type Figure = Schemas["ComparedFigure"];
type Props = { of: Schemas["FigureChange"][]; conversations: [string, string] };

export function FigureChanges({ of, conversations: [first, second] }: Props) {
  const rows = of.map(({ label, before, after, a, b }) => ({
    name: labelOf(label),
    note: [...new Set([a, b].map(whereFrom))].filter(Boolean).join(" → "),
    before: a && <Shown figure={a} text={before} conversation={first} />,
    after: b && <Shown figure={b} text={after} conversation={second} />,
  }));
  return <Changes label="Figures that changed" heading="Figure" rows={rows} />;
}

function whereFrom(figure: Figure | null) {
  return figure && (figure.source?.split("/").at(-1) ?? capitalised(figure.place));
}

type ShownProps = { figure: Figure; text: string | null; conversation: string };

function Shown({ figure: { id, label, text: written, place }, text, conversation }: ShownProps) {
  const number = { figure: id, label, text: written, place };
  return (
    <Mark figures={{ conversation, numbers: [number] }} number={number} isOutside>
      {text}
    </Mark>
  );
}
