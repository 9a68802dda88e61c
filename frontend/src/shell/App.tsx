import { SignIn } from "../accounts/SignIn";
import { useSignedOut } from "../api/client";
import { Chat } from "../conversations/Chat";
import { DriveView } from "../drive/DriveView";
import { DropZone } from "../files/DropZone";
import { usePreviewed } from "../previews/open";
import { PreviewPanel } from "../previews/PreviewPanel";
import { ToolsView } from "../tools/ToolsView";
import { Notices } from "./Notices";
import { Overlays } from "./Overlays";
import { useRoute } from "./route";
import { Safeguard } from "./Safeguard";
import { Sidebar } from "./Sidebar";

export function App() {
  const { view, part, conversation, visit } = useRoute();
  const previewed = usePreviewed();
  if (useSignedOut()) return <SignIn />;
  return (
    <div className="group/app flex h-dvh">
      <div
        className={`hidden w-66 shrink-0 border-r group-has-data-wide/app:invisible ${previewed ? "xl:block" : "md:block"}`}
      >
        <Sidebar />
      </div>
      <main
        data-beside={previewed ? "" : undefined}
        className="group/main flex min-w-0 flex-1 flex-col group-has-data-wide/app:invisible max-lg:data-beside:invisible"
      >
        {/* Moving between the parts of Tools keeps the focus where it is. */}
        <Safeguard key={view === "tools" ? view : visit}>
          {view === "chat" && <Chat conversation={conversation} />}
          {view === "drive" && <DriveView />}
          {part && <ToolsView part={part} />}
        </Safeguard>
      </main>
      {previewed && <PreviewPanel file={previewed} />}
      <Overlays />
      <DropZone />
      <Notices />
    </div>
  );
}
