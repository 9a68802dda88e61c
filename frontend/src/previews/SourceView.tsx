import { lazy, Suspense, useState } from "react";
import { nameOf } from "../files/paths";
import { Safeguard } from "../shell/Safeguard";
import { Opening } from "./Opening";
import type { Passage } from "./open";

const Content = lazy(() => import("./Content"));

export type Cited = Pick<Passage, "value" | "cell" | "counted" | "ocr"> & {
  file: string;
  sha256: string;
  locator?: string;
  quote?: string;
};

type Props = Cited & { conversation: string };

/** A file as it was when it was read, at its quote. It fills a box that has a height. */
export function SourceView(props: Props) {
  return (
    <div className="flex size-full min-h-0 min-w-0 flex-col bg-panel">
      <Safeguard key={JSON.stringify(props)}>
        <Suspense fallback={<Opening />}>
          <Opened {...props} />
        </Suspense>
      </Safeguard>
    </div>
  );
}

function Opened({ conversation, file, sha256, locator, quote, ...rest }: Props) {
  const { value, cell, counted, ocr } = rest;
  const [previewed] = useState(() => {
    const name = nameOf(file);
    const passage = quote ? { text: quote, place: locator, value, cell, counted, ocr } : undefined;
    return { name, source: { conversation, sha256, name }, passage };
  });
  return <Content file={previewed} />;
}
