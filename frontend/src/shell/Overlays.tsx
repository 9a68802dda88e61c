import { X } from "lucide-react";
import type { MouseEvent } from "react";
import { IconButton } from "../controls/Button";
import { asModal } from "../controls/Dialog";
import { MoveDialog } from "../drive/MoveDialog";
import { NameDialog } from "../drive/NameDialog";
import { SaveDialog } from "../drive/SaveDialog";
import { TakenDialog } from "../drive/TakenDialog";
import { FilesDialog } from "../files/FilesDialog";
import { FileDialog } from "../library/files/FileDialog";
import { SeveralDialog } from "../library/several/Several";
import { ChoiceDialog } from "../library/tuning/Choice";
import { RewordingDialog } from "../library/tuning/Rewording";
import { ModelDialog } from "../model/ModelDialog";
import { NoticesDialog } from "../notices/NoticesDialog";
import { DecisionsDialog } from "../review/DecisionsDialog";
import { ReviewScreen } from "../review/ReviewScreen";
import { SandboxDialog } from "../status/SandboxDialog";
import { SkillProblemsDialog } from "../status/SkillProblems";
import { ApprovalDialog } from "../tools/permissions/ApprovalDialog";
import { SecretDialog } from "../tools/secrets/SecretDialog";
import { ServerDialog } from "../tools/servers/ServerDialog";
import { Confirmation } from "./Confirmation";
import { closeOverlay, useOverlay } from "./overlay";
import { Sidebar } from "./Sidebar";

export function Overlays() {
  const overlay = useOverlay();
  switch (overlay?.name) {
    case "menu":
      return <Menu />;
    case "model":
      return <ModelDialog host={overlay.host} />;
    case "files":
      return <FilesDialog conversation={overlay.conversation} />;
    case "save":
      return <SaveDialog what={overlay.what} />;
    case "naming":
      return <NameDialog {...overlay.naming} />;
    case "move":
      return <MoveDialog paths={overlay.paths} />;
    case "taken":
      return <TakenDialog {...overlay.clash} />;
    case "skill-problems":
      return <SkillProblemsDialog />;
    case "skill-file":
      return <FileDialog {...overlay.place} />;
    case "several-skills":
      return <SeveralDialog listed={overlay.listed} />;
    case "skill-choice":
      return <ChoiceDialog run={overlay.run} />;
    case "rewording":
      return <RewordingDialog skill={overlay.skill} about={overlay.about} />;
    case "sandbox":
      return <SandboxDialog />;
    case "review":
      return <ReviewScreen run={overlay.run} />;
    case "notices":
      return <NoticesDialog />;
    case "decisions":
      return <DecisionsDialog />;
    case "server":
      return <ServerDialog server={overlay.server} />;
    case "secret":
      return <SecretDialog secret={overlay.secret} />;
    case "approval":
      return <ApprovalDialog approval={overlay.approval} />;
    case "removal":
      return <Confirmation {...overlay.removal} />;
  }
}

/** The sidebar, on a screen too narrow to keep it in view. */
function Menu() {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too, through onCancel.
    <dialog
      ref={asModal}
      aria-label="Menu"
      onCancel={closeOverlay}
      onClick={closeOnLeaving}
      className="h-dvh max-h-none w-72 text-ink backdrop:bg-black/45"
    >
      <div className="absolute top-2.5 right-2">
        <IconButton icon={X} label="Close" onClick={closeOverlay} />
      </div>
      <Sidebar />
    </dialog>
  );
}

/** A click on the backdrop has the dialog itself as its target. */
function closeOnLeaving({ target, currentTarget }: MouseEvent) {
  if (target === currentTarget || (target as Element).closest("a")) closeOverlay();
}
