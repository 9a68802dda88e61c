import { FileCheck2 } from "lucide-react";
import { use } from "react";
import { Button } from "../../controls/Button";
import type { Picked } from "../../files/batch";
import { useFileInput } from "../../files/useFileInput";
import { InReply } from "../../previews/replyContext";
import { links } from "../../shell/route";
import { check } from "./check";

/** Plain text cannot carry a digest, so an edited copy is checked from the reply that made it. */
export function CheckCopy({ name }: { name: string }) {
  const { run } = use(InReply);
  const { choose, input } = useFileInput(compare, {});
  function compare(picked: Picked[]) {
    void check(picked, run);
    location.hash = links.check;
  }
  if (!/\.(csv|tsv|md|markdown|txt)$/i.test(name)) return null;
  return (
    <div className="border-t p-1">
      <Button look="quiet" onClick={choose}>
        <FileCheck2 /> Check a copy
      </Button>
      {input}
    </div>
  );
}
