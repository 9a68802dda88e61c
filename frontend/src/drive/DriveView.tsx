import { ArrowLeft, Trash2 } from "lucide-react";
import { buttonClass } from "../controls/Button";
import { Loaded } from "../controls/Loaded";
import { Header } from "../shell/Header";
import { BinView } from "./BinView";
import { FolderView } from "./FolderView";
import { BIN_LINK, folderInView, folderLink, isBinInView } from "./place";
import { useWatchedDrive } from "./queries";
import { UploadProgress } from "./UploadProgress";

/** It is made anew at each change of address. */
export function DriveView() {
  const drive = useWatchedDrive();
  const isBin = isBinInView();
  return (
    <>
      <Header title={isBin ? "Bin" : "Drive"}>
        <a href={isBin ? folderLink("") : BIN_LINK} className={buttonClass("quiet")}>
          {isBin ? <ArrowLeft /> : <Trash2 />} {isBin ? "All files" : "Bin"}
        </a>
      </Header>
      <div className="@container flex-1 overflow-y-auto px-4">
        <div className="mx-auto max-w-4xl space-y-3 pt-1 pb-6">
          {isBin ? (
            <BinView />
          ) : (
            <Loaded query={drive}>
              {(listing) => <FolderView drive={listing} folder={folderInView()} />}
            </Loaded>
          )}
        </div>
      </div>
      <div className="mx-auto max-h-[40dvh] w-full max-w-4xl overflow-y-auto p-4 empty:hidden">
        <UploadProgress />
      </div>
    </>
  );
}
