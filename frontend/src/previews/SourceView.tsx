import { lazy, Suspense, useMemo } from "react";
import { nameOf } from "../files/paths";
import { Safeguard } from "../shell/Safeguard";
import { Opening } from "./Opening";

const Content = lazy(() => import("./Content"));

type Props = {
  conversation: string;
  file: string;
  sha256: string;
  locator?: string;
  quote?: string;
};

/** A file as it was when it was read, at its quote. It fills a box that has a height. */
export function SourceView({ conversation, file, sha256, locator, quote }: Props) {
  const previewed = useMemo(() => {
    const name = nameOf(file);
    const passage = quote ? { text: quote, place: locator } : undefined;
    return { name, source: { conversation, sha256, name }, passage };
  }, [conversation, file, sha256, locator, quote]);
  return (
    <div className="flex size-full min-h-0 min-w-0 flex-col bg-panel">
      <Safeguard key={JSON.stringify(previewed)}>
        <Suspense fallback={<Opening />}>
          <Content file={previewed} />
        </Suspense>
      </Safeguard>
    </div>
  );
}
