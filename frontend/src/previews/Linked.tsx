/** What a link or a picture in Markdown becomes when it names a file of the conversation. */

import { type ReactNode, useState } from "react";
import { isPicture } from "./FileIcon";
import { openPreview, type Previewed } from "./open";
import { addressOf, pictureAddress, useLinked, usePreview } from "./queries";

// Words wait in an element, because React cannot replace bare text once a passage has marked it.
export function FileLink({ href, children }: { href: string; children: ReactNode }) {
  const file = useLinked(href);
  return file ? <Download file={file}>{children}</Download> : <span>{children}</span>;
}

export function LinkedPicture({ src, alt }: { src: string; alt: string }) {
  const file = useLinked(src);
  if (!file) return <span>{alt}</span>;
  if (!isPicture(file.name)) return <Download file={file}>{alt || file.name}</Download>;
  return <InlinePicture key={addressOf(file.source)} file={file} alt={alt || file.name} />;
}

function Download({ file, children }: { file: Previewed; children: ReactNode }) {
  return (
    <a href={addressOf(file.source)} download={file.name} title={`Download ${file.name}`}>
      {children}
    </a>
  );
}

/** A click opens it in the panel. */
export function InlinePicture({ file, alt }: { file: Previewed; alt: string }) {
  const { data: preview, isError } = usePreview(file);
  const [isBroken, setBroken] = useState(false);
  if (isError || isBroken || (preview && preview.kind !== "picture")) return alt;
  if (preview?.kind !== "picture") return null;
  return (
    <button type="button" onClick={() => openPreview(file)} className="block max-w-full rounded-xl">
      <img
        src={pictureAddress(file.source, preview)}
        alt={alt}
        onError={() => setBroken(true)}
        className="max-h-112 rounded-xl border bg-white"
      />
    </button>
  );
}
