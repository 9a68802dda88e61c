import {
  Code,
  Equal,
  FileSearch,
  FileText,
  FolderOpen,
  Globe,
  HardDrive,
  LifeBuoy,
  type LucideIcon,
  PackageCheck,
  RotateCw,
  Send,
  Sparkles,
  Timer,
  UserCheck,
  Workflow,
  Wrench,
} from "lucide-react";
import { memo, use } from "react";
import { Badge } from "../../controls/Badge";
import { STATES, StateMark } from "../../runs/history/states";
import { duration } from "../../wording";
import type { GraphNode } from "./layout";
import { InDrawing, type Standing } from "./live";
import { actionOf, titleOf } from "./words";

const ICONS: [tools: RegExp, LucideIcon][] = [
  [/^run_/, Code],
  [/^(web_search|http_get|content_extractor)$/, Globe],
  [/^(extract|search_documents)$/, FileSearch],
  [/^(list|choose)_files$/, FolderOpen],
  [/_file$/, FileText],
  [/_drive$/, HardDrive],
  [/^hand_over$/, PackageCheck],
  [/^llm_/, Sparkles],
  [/^notify$/, Send],
];

function iconOf({ kind, tool }: GraphNode): LucideIcon {
  if (kind !== "step") return kind === "set" ? Equal : UserCheck;
  return tool ? (ICONS.find(([tools]) => tools.test(tool))?.[1] ?? Wrench) : Workflow;
}

/** A step, an approval or a `set`. */
export function NodeBox({ node }: { node: GraphNode }) {
  const { standingOf, onOpen } = use(InDrawing);
  return <Box node={node} onOpen={onOpen} {...standingOf?.(node.id)} />;
}

type Props = Partial<Standing> & { node: GraphNode };

/** Of a thousand, only the one that has changed is drawn again. */
const Box = memo(function Box({ onOpen, ...props }: Props & { onOpen: (node: GraphNode) => void }) {
  const { node, state } = props;
  const Icon = iconOf(node);
  const asks = node.kind === "approval";
  return (
    <button type="button" data-state={state} className="box" onClick={() => onOpen(node)}>
      <span className="flex gap-2.5 p-2.5">
        <Icon
          className={`tile box-content rounded-lg p-2 ${asks ? "bg-caution/12 text-caution" : "bg-accent/10 text-accent"}`}
        />
        <span className="min-w-0 flex-1">
          <span className="line-clamp-2 text-sm/4.5 font-medium">{titleOf(node)}</span>{" "}
          <span className={`text-xs text-soft ${asks ? "line-clamp-3" : "line-clamp-2"}`}>
            {asks && "Asks you: "}
            {actionOf(node)}
          </span>
        </span>
        {state && <StateMark state={state} />}
      </span>
      <Badges {...props} />
    </button>
  );
});

function Badges({ node, state, tried, times_done = 0 }: Props) {
  const { retry, timeout, fallback } = node;
  const fellBack = tried === "Fallback";
  return (
    <span className="flex flex-wrap gap-1 px-2.5 pb-2.5 *:px-1.5 empty:hidden [&_svg]:size-3">
      {(state === "waiting" || state === "review") && (
        <Badge tone="caution">{STATES[state].name}</Badge>
      )}
      {(state === "failed" || state === "cancelled") && (
        <Badge tone={state === "failed" ? "bad" : "quiet"}>{STATES[state].name}</Badge>
      )}
      {times_done > 1 && <Badge tone="good">{times_done.toLocaleString("en")} times</Badge>}
      {retry && (
        <Badge tone={tried ? "caution" : "quiet"}>
          <RotateCw />
          {tried && !fellBack
            ? `${tried} of ${retry.attempts}`
            : `Up to ${retry.attempts} attempts`}
        </Badge>
      )}
      {timeout !== null && (
        <Badge tone="quiet">
          <Timer role="img" aria-label="Time limit:" /> {duration(1000 * timeout)}
        </Badge>
      )}
      {fallback && (
        <Badge tone={fellBack ? "caution" : "quiet"}>
          <LifeBuoy /> {fellBack ? "Fell back" : "Fallback"}
        </Badge>
      )}
    </span>
  );
}
