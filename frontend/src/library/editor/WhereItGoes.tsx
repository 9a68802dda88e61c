import { Copy } from "lucide-react";
import type { Skill } from "../queries";

/** For a skill that saving does not change, or that would not be used. */
export function WhereItGoes({
  skill: { key, source, folder, name, shadowed_by },
}: {
  skill: Skill;
}) {
  const copy = "Saving makes a copy of your own in the Library";
  const then =
    key === name
      ? `${copy}, which takes its place once you publish it.`
      : `${copy}. Give that another name, since ${name} is taken.`;
  const words: Partial<Record<Skill["source"], string>> = {
    bundled: `This skill comes with Dabhand. ${then}`,
    attached: `This skill is kept in an attached folder. ${then}`,
    folder: `This skill is kept in ${folder}, and can be changed there. ${copy}. Give that another name, or the one in the folder will still be used.`,
  };
  const shadowed = `Another skill called ${name} is used in its place. To use this one, give it another name, or switch that one off.`;
  const said = words[source] ?? (shadowed_by && shadowed);
  if (!said) return null;
  return (
    <p className="flex shrink-0 gap-2.5 border-t bg-panel px-4 py-2.5 text-sm">
      <Copy className="mt-0.5 text-soft" /> {said}
    </p>
  );
}
