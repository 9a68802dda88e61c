import { Download, Eye, History } from "lucide-react";
import { useEffect, useRef } from "react";
import { buttonClass, IconButton } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { When } from "../controls/When";
import { openPreview, usePreviewed } from "../previews/open";
import { addressOf } from "../previews/queries";
import { fileSize } from "../wording";
import { useVersions } from "./queries";

type Props = { name: string; delivery: string };

/** On a card: each version, newest first. */
export function VersionList({ name, delivery }: Props) {
  const { versions, current } = useVersions(delivery);
  if (versions.length < 2) return null;
  const summary = (
    <>
      <History /> Version {current + 1} of {versions.length}
    </>
  );
  const rows = versions.map(({ id, size, made_at }, index) => (
    <li key={id} className="flex items-center">
      <p className="flex flex-1 flex-wrap gap-x-2.5 text-sm">
        <span className="font-medium">Version {index + 1}</span>
        <span className="text-soft">
          <When at={made_at} /> · {fileSize(size)}
        </span>
      </p>
      <IconButton
        icon={Eye}
        label={`Preview version ${index + 1}`}
        onClick={() => openPreview({ name, source: { delivery: id } })}
      />
      <a
        href={addressOf({ delivery: id })}
        download={name}
        aria-label={`Download version ${index + 1}`}
        className={buttonClass("quiet")}
      >
        <Download />
      </a>
    </li>
  ));
  return (
    <div className="border-t px-4 py-1.5">
      <Disclosure summary={summary}>
        <ul className="-mx-1 max-h-56 overflow-y-auto p-1">{rows.reverse()}</ul>
      </Disclosure>
    </div>
  );
}

/** In the preview panel. */
export function VersionPicker({ name, delivery }: Props) {
  const { versions, current } = useVersions(delivery);
  useFollowing(delivery, versions.at(-1)?.id);
  if (versions.length < 2) return null;
  return (
    <select
      aria-label="Version"
      value={versions[current]?.id}
      onChange={({ target }) => openPreview({ name, source: { delivery: target.value } })}
      className="input min-h-9 w-auto shrink-0 py-1"
    >
      {versions.map(({ id }, index) => (
        <option key={id} value={id}>
          Version {index + 1}
        </option>
      ))}
    </select>
  );
}

/** While the latest version is on show, the next takes its place, and leaves the focus alone. */
function useFollowing(delivery: string, latest?: string) {
  const wasLatest = useRef(latest);
  useEffect(() => {
    if (latest && latest !== delivery && wasLatest.current === delivery) {
      usePreviewed.setState({ source: { delivery: latest } });
    }
    wasLatest.current = latest;
  }, [delivery, latest]);
}
