import { Disclosure } from "../../controls/Disclosure";
import { Bench } from "../../tools/catalogue/Bench";
import { useCatalogue } from "../../tools/queries";

/** A skill that is a tool needs no model. */
export function RunByForm({ name }: { name: string }) {
  const tool = useCatalogue().data?.find(
    ({ origin }) => origin.kind === "skill" && origin.name === name,
  );
  if (!tool) return null;
  return (
    <Disclosure summary="Run it from a form">
      <Bench tool={tool} />
    </Disclosure>
  );
}
