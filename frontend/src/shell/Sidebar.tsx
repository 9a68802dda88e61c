import { FileCheck2, HardDrive, History, LibraryBig, SquarePen, Wrench } from "lucide-react";
import { ConversationList } from "../conversations/list/ConversationList";
import { SearchBox } from "../conversations/list/SearchBox";
import { ModelButton } from "../model/ModelButton";
import { NoticesButton } from "../notices/NoticesDialog";
import { DecisionsButton } from "../review/DecisionsDialog";
import { SandboxButton } from "../status/SandboxButton";
import { SkillProblemsButton } from "../status/SkillProblems";
import { SkillsWaitingLink } from "../status/SkillsWaiting";
import { useWaitingCount, WaitingBadge } from "../tools/permissions/WaitingBadge";
import { links, useRoute } from "./route";

export function Sidebar() {
  const { view } = useRoute();
  const tools = links.tools(useWaitingCount() ? "permissions" : "all");
  return (
    <nav aria-label="Dabhand" className="flex h-full flex-col bg-panel">
      <p className="flex h-14 shrink-0 items-center gap-2.5 px-4 text-base font-semibold tracking-tight">
        <img src="/mark.svg" alt="" className="size-6" />
        Dabhand
      </p>
      <div className="px-2">
        <a href={links.newChat} className="row">
          <SquarePen className="text-accent" /> New conversation
        </a>
        <a href={links.drive} className="row" aria-current={view === "drive" && "page"}>
          <HardDrive className="text-soft" /> Drive
        </a>
        <a href={links.library} className="row" aria-current={view === "library" && "page"}>
          <LibraryBig className="text-soft" /> Library
        </a>
        <a href={links.runs} className="row" aria-current={view === "runs" && "page"}>
          <History className="text-soft" /> Runs
        </a>
        <a href={links.check} className="row" aria-current={view === "check" && "page"}>
          <FileCheck2 className="text-soft" /> Check a file
        </a>
        <a href={tools} className="row" aria-current={view === "tools" && "page"}>
          <Wrench className="text-soft" /> <span className="flex-1">Tools</span> <WaitingBadge />
        </a>
        <NoticesButton />
      </div>
      <div className="px-2 pt-3 pb-1">
        <SearchBox />
      </div>
      <div className="relative flex-1 overflow-y-auto px-2 pb-2">
        <ConversationList />
      </div>
      <div className="border-t p-2">
        <SkillsWaitingLink />
        <SkillProblemsButton />
        <DecisionsButton />
        <SandboxButton />
        <ModelButton />
      </div>
    </nav>
  );
}
