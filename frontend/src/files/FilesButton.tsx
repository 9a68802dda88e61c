import { Paperclip } from "lucide-react";
import { Button } from "../controls/Button";
import { openOverlay } from "../shell/overlay";
import { useRoute } from "../shell/route";
import { counted } from "../wording";
import { useAttached } from "./queries";

export function FilesButton() {
  const { conversation } = useRoute();
  const count = useAttached(conversation).data?.length;
  if (!conversation || !count) return null;
  const label = counted(count, "attached file");
  return (
    <Button look="quiet" title={label} onClick={() => openOverlay({ name: "files", conversation })}>
      <Paperclip />
      <span className="in-[header]:group-data-beside/main:sr-only max-sm:in-[header]:sr-only">
        {label}
      </span>
    </Button>
  );
}
