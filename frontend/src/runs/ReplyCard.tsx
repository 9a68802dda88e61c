import { Button } from "../controls/Button";
import { DownloadCard } from "../figures/DownloadCard";
import { LessonInReply } from "../library/learned/LessonCard";
import { OpenSkill } from "../library/skill/OpenSkill";
import { openOverlay } from "../shell/overlay";
import { FormCard } from "../workflows/FormCard";
import { ApprovalCard } from "./ApprovalCard";
import { Note } from "./Note";
import { QuestionCard } from "./QuestionCard";
import type { Card } from "./reply";

export function ReplyCard({ card }: { card: Card }) {
  switch (card.activityType) {
    case "question": {
      const Asking = card.content.kind === "approval" ? ApprovalCard : QuestionCard;
      return <Asking question={card.content} />;
    }
    case "note":
      return <Note {...card.content} />;
    case "file":
      return <DownloadCard file={card.content} />;
    case "figures":
      return null; // It takes the place of its passage.
    case "form":
      return <FormCard form={card.content} />;
    case "lesson":
      return <LessonInReply id={card.content.id} />;
    case "skill_page":
      return <OpenSkill name={card.content.skill} />;
    case "connect_model":
      return (
        <Button look="primary" onClick={() => openOverlay({ name: "model" })}>
          Connect a model
        </Button>
      );
  }
}
