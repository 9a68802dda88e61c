import { Caution } from "../../controls/Caution";
import { capitalised } from "../../wording";
import { described, type Untraced } from "../numbers";
import { Heading, Sheet } from "./layout";
import { NumberList } from "./NumberList";
import { goOn } from "./open";

const MEANINGS: Partial<Record<NonNullable<Untraced["why"]>, string>> = {
  typed: "The model wrote this number itself. It was not read from a file or worked out from one.",
  code: "Code produced this number, but did not record what it was worked out from.",
};

export function UntracedStep({ number }: { number: Untraced }) {
  const { text, place, context, why = "typed", reason, was } = number;
  return (
    <Sheet>
      <Heading value={text} label={capitalised(place)} />
      <Caution>
        <p className="font-medium">{described(number)}</p>
        <p>{reason || MEANINGS[why]} Check it before you rely on it.</p>
      </Caution>
      {context && context !== text && <p className="text-soft">“{context}”</p>}
      {was && (
        <>
          <p className="font-medium">What stood here when it was handed over:</p>
          <NumberList numbers={[was]} onOpen={() => goOn({ number: was })} />
        </>
      )}
    </Sheet>
  );
}
