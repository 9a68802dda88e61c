import { useFirstFew } from "../../controls/useFirstFew";
import { described, isTraced, type Placed, placeOf } from "../numbers";
import { FigureRow, Rows } from "./layout";

type Props = { numbers: Placed[]; onOpen: (number: Placed, opener: HTMLElement) => void };

export function NumberList({ numbers, onOpen }: Props) {
  const { shown, more } = useFirstFew(numbers);
  return (
    <>
      <Rows label="Figures">
        {shown.map((number, index) => (
          <FigureRow
            // biome-ignore lint/suspicious/noArrayIndexKey: they never change places.
            key={index}
            value={number.text}
            label={described(number)}
            detail={[placeOf(number), !isTraced(number) && number.reason]
              .filter(Boolean)
              .join(". ")}
            isUntraced={!isTraced(number)}
            onOpen={(opener) => onOpen(number, opener)}
          />
        ))}
      </Rows>
      {more}
    </>
  );
}
