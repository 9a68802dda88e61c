import { lazy, Suspense } from "react";
import { SignIn } from "../accounts/SignIn";
import { useSignedOut } from "../api/client";
import { Chat } from "../conversations/Chat";
import { DriveView } from "../drive/DriveView";
import { CheckView } from "../figures/checking/CheckView";
import { useFollowed } from "../figures/trail/open";
import { TrailPanel } from "../figures/trail/TrailPanel";
import { DropZone } from "../files/DropZone";
import { LibraryView } from "../library/LibraryView";
import { usePreviewed } from "../previews/open";
import { PreviewPanel } from "../previews/PreviewPanel";
import { ToolsView } from "../tools/ToolsView";
import { Notices } from "./Notices";
import { Overlays } from "./Overlays";
import { useRoute } from "./route";
import { Safeguard } from "./Safeguard";
import { Sidebar } from "./Sidebar";

const RunsView = lazy(() => import("../runs/history/RunsView"));

export function App() {
  const { view, part, conversation, visit } = useRoute();
  const previewed = usePreviewed();
  const followed = useFollowed();
  const hasPanel = Boolean(previewed ?? followed);
  if (useSignedOut()) return <SignIn />;
  return (
    <div className="group/app flex h-dvh">
      <div
        className={`hidden w-66 shrink-0 border-r group-has-data-wide/app:invisible ${hasPanel ? "xl:block" : "md:block"}`}
      >
        <Sidebar />
      </div>
      <main
        data-beside={hasPanel ? "" : undefined}
        className="group/main flex min-w-0 flex-1 flex-col group-has-data-wide/app:invisible max-lg:data-beside:invisible"
      >
        {/* Moving between the parts of Tools keeps the focus where it is. */}
        <Safeguard key={view === "tools" ? view : visit}>
          {view === "chat" && <Chat conversation={conversation} />}
          {view === "drive" && <DriveView />}
          {view === "check" && <CheckView />}
          {view === "library" && <LibraryView />}
          <Suspense>{view === "runs" && <RunsView />}</Suspense>
          {part && <ToolsView part={part} />}
        </Safeguard>
      </main>
      {previewed && <PreviewPanel file={previewed} />}
      {!previewed && followed && <TrailPanel followed={followed} />}
      <Overlays />
      <DropZone />
      <Notices />
    </div>
  );
}
