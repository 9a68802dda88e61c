import { HardDrive } from "lucide-react";
import type { Schemas } from "../api/client";
import { buttonClass } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { Loaded } from "../controls/Loaded";
import { FileTree } from "../files/FileTree";
import { Header } from "../shell/Header";
import { links } from "../shell/route";
import { useDrive } from "./queries";

export function DriveView() {
  return (
    <>
      <Header title="Drive" />
      <div className="flex-1 overflow-y-auto p-4">
        <div className="mx-auto max-w-3xl space-y-4">
          <Loaded query={useDrive()}>
            {(drive) => (drive.files.length ? <Listing {...drive} /> : <NoFiles />)}
          </Loaded>
        </div>
      </div>
    </>
  );
}

function Listing({ files, last_folder }: Schemas["DriveListing"]) {
  return (
    <>
      <p className="text-sm/6 text-soft">
        Any conversation can use these files.
        {last_folder &&
          ` With nothing attached, a report reads the folder last used: ${last_folder}.`}
      </p>
      <div className="card p-2">
        <FileTree files={files} />
      </div>
    </>
  );
}

function NoFiles() {
  return (
    <div className="mt-[10vh]">
      <Empty
        icon={HardDrive}
        title="Your drive is empty"
        text="Attach files to a conversation and choose “Save to drive”. Every conversation can then use them."
      >
        <a href={links.newChat} className={buttonClass("primary")}>
          Start a conversation
        </a>
      </Empty>
    </div>
  );
}
