import { HardDrive } from "lucide-react";
import type { Schemas } from "../api/client";
import { buttonClass } from "../controls/Button";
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
            {(drive) => (drive.files.length ? <Listing {...drive} /> : <Empty />)}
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

function Empty() {
  return (
    <div className="mx-auto mt-[18vh] grid max-w-sm justify-items-center gap-3 text-center">
      <HardDrive className="box-content size-6 rounded-2xl bg-accent/10 p-3.5 text-accent" />
      <h2 className="text-lg font-semibold">Your drive is empty</h2>
      <p className="text-sm/6 text-soft">
        Attach files to a conversation and choose “Save to drive”. Every conversation can then use
        them.
      </p>
      <a href={links.newChat} className={buttonClass("primary")}>
        Start a conversation
      </a>
    </div>
  );
}
