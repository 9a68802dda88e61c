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
  return (
    <Button look="quiet" onClick={() => openOverlay({ name: "files", conversation })}>
      <Paperclip /> {counted(count, "attached file")}
    </Button>
  );
}
