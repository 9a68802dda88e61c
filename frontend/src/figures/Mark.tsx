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
    // biome-ignore lint/a11y/useSemanticElements: a line may break at a button, parting £ from 12.
    <span
      role="button"
      tabIndex={0}
      title={described(number)}
      data-figure={isTraced(number) ? "traced" : "untraced"}
      onClick={({ currentTarget }) => open(figures, { number }, currentTarget)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        event.currentTarget.click();
      }}
      {...rest}
    />
  );
}
