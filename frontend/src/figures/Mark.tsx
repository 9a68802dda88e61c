import type { ReactNode } from "react";
import { described, type Figures, isTraced, type Placed } from "./numbers";
import { openTrail, openTrailAlone } from "./trail/open";

type Props = {
  figures: Figures;
  number: Placed;
  /** It stands outside any preview. */
  isOutside?: boolean;
  tabIndex?: number;
  children: ReactNode;
};

/** A number that opens its trail. */
export function Mark({ figures, number, isOutside, ...rest }: Props) {
  const open = isOutside ? openTrailAlone : openTrail;
  return (
    <button
      type="button"
      title={described(number)}
      data-figure={isTraced(number) ? "traced" : "untraced"}
      onClick={({ currentTarget }) => open(figures, { number }, currentTarget)}
      {...rest}
    />
  );
}
