import { Button } from "../controls/Button";
import { DownloadCard } from "../figures/DownloadCard";
import { openOverlay } from "../shell/overlay";
import { FormCard } from "../workflows/FormCard";
import type { Card } from "./reply";

export function ReplyCard({ card }: { card: Card }) {
  switch (card.activityType) {
    case "file":
      return <DownloadCard file={card.content} />;
    case "form":
      return <FormCard form={card.content} />;
    case "connect_model":
      return (
        <Button look="primary" onClick={() => openOverlay({ name: "model" })}>
          Connect a model
        </Button>
      );
  }
}
