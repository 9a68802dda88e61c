import { Button } from "../controls/Button";
import { ProgressBar } from "../controls/ProgressBar";
import { counted, fileSize } from "../wording";
import { spoken } from "./items";
import { type Transfer, useTransfers } from "./transfers";

export function UploadProgress() {
  const { transfers } = useTransfers();
  if (!transfers.length) return null;
  return (
    <ul aria-label="Uploads" className="card divide-y shadow-lg">
      {transfers.map((transfer) => (
        <Progress key={transfer.id} {...transfer} />
      ))}
    </ul>
  );
}

function Progress({ paths, ended, bytes, sentBytes, cancel }: Transfer) {
  const what = paths.length > 1 ? `${ended} of ${counted(paths.length, "file")}` : spoken(paths);
  // Many small files take longer than their bytes would suggest.
  const share = paths.length > 1 ? (sentBytes + ended * 1e5) / (bytes + paths.length * 1e5) : null;
  return (
    <li className="flex items-center gap-3 py-3 pr-3 pl-4 text-sm">
      <div className="min-w-0 flex-1 space-y-2">
        <p className="flex gap-3">
          <span className="flex-1 truncate">Uploading {what}</span>
          <span className="shrink-0 text-soft tabular-nums max-sm:hidden">
            {fileSize(sentBytes)} of {fileSize(bytes)}
          </span>
        </p>
        <ProgressBar label="Uploaded" share={share ?? sentBytes / (bytes || 1)} />
      </div>
      <Button look="quiet" onClick={cancel}>
        Cancel
      </Button>
    </li>
  );
}
