import { Copy } from "lucide-react";
import type { Skill } from "../queries";

/** For a skill that saving does not change. */
export function WhereItGoes({ skill: { source, folder } }: { skill: Skill }) {
  const copy = "Saving makes a copy of your own in the Library";
  const words: Partial<Record<Skill["source"], string>> = {
    bundled: `This skill comes with Dabhand. ${copy}, which takes its place once you publish it.`,
    attached: `This skill is kept in an attached folder. ${copy}, which takes its place once you publish it.`,
    folder: `This skill is kept in ${folder}, and can be changed there. ${copy}. Give that another name, or the one in the folder will still be used.`,
  };
  if (!words[source]) return null;
  return (
    <p className="flex shrink-0 gap-2.5 border-t bg-panel px-4 py-2.5 text-sm">
      <Copy className="mt-0.5 text-soft" /> {words[source]}
    </p>
  );
}
