import type { ReactNode } from "react";
import { Dialog } from "../../controls/Dialog";
import { Facts } from "../../controls/Facts";
import { duration, inWords } from "../../wording";
import type { GraphNode } from "./layout";
import { actionOf, retryInWords, spoken, titleOf } from "./words";

type Props = { node: GraphNode; onClose: () => void; children?: ReactNode };

/** What the workflow says of one node. The children are what it did in a run. */
export function NodeDialog({ node, onClose, children }: Props) {
  const { kind, retry, timeout, fallback, output, max } = node;
  const given = Object.entries(node.arguments).map(([name, value]) => {
    return `${inWords(name)}: ${spoken(value)}`;
  });
  const facts = {
    Does: kind === "step" ? actionOf(node) : null,
    Asks: kind === "approval" ? actionOf(node) : null,
    Value: kind === "set" ? actionOf(node) : null,
    Given: given.join("\n"),
    Gives: output && inWords(output),
    Rounds: max === null ? null : `At most ${max}. More than that is an error`,
    Attempts: retry && retryInWords(retry),
    "Time limit": timeout === null ? null : duration(1000 * timeout),
    "If it fails": fallback && `${fallback.value === null ? "" : "Gives "}${actionOf(fallback)}`,
    Line: String(node.line),
  };
  return (
    <Dialog title={titleOf(node)} isWide={Boolean(children)} onClose={onClose}>
      <div className="whitespace-pre-line">
        <Facts of={facts} />
      </div>
      {children}
    </Dialog>
  );
}
