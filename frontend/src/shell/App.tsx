import { SignIn } from "../accounts/SignIn";
import { useSignedOut } from "../api/client";
import { Chat } from "../conversations/Chat";
import { DriveView } from "../drive/DriveView";
import { DropZone } from "../files/DropZone";
import { Notices } from "./Notices";
import { Overlays } from "./Overlays";
import { useRoute } from "./route";
import { Safeguard } from "./Safeguard";
import { Sidebar } from "./Sidebar";

export function App() {
  const { view, conversation, visit } = useRoute();
  if (useSignedOut()) return <SignIn />;
  return (
    <div className="flex h-dvh">
      <div className="hidden w-66 shrink-0 border-r md:block">
        <Sidebar />
      </div>
      <main className="flex min-w-0 flex-1 flex-col">
        <Safeguard key={visit}>
          {view === "drive" ? <DriveView /> : <Chat conversation={conversation} />}
        </Safeguard>
      </main>
      <Overlays />
      <DropZone />
      <Notices />
    </div>
  );
}
