import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { about, api, body } from "../../api/client";
import { Loaded } from "../../controls/Loaded";
import { Section } from "../../library/layout";
import { stepOf } from "../../runs/callIds";
import type { Call, ListedRun } from "../../runs/history/queries";
import { Timeline } from "../../runs/history/timeline/Timeline";
import type { Reply } from "../../runs/reply";
import { GraphView } from "./GraphView";
import { type GraphNode, idsWithin } from "./layout";
import { standings } from "./live";
import { NodeDialog } from "./NodeDialog";

type Props = { run: ListedRun; reply: Reply; calls: Call[] };

/** For a run that has told of a node. Each opens to its calls. */
export function RunGraph({ run, reply: { nodes = {}, ending }, calls }: Props) {
  const id = run.replay_of ?? run.id;
  const query = useQuery({
    queryKey: ["run graph", id],
    queryFn: () => body(api.GET("/api/runs/{id}/graph", about(id))),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const [open, setOpen] = useState<GraphNode>();
  const standingOf = standings(
    nodes,
    calls.map((call) => call.id),
    Boolean(ending),
  );
  const within = open && idsWithin(query.data?.nodes ?? [], open.id);
  const its = calls.filter((call) => within?.has(stepOf(call.id)));
  return (
    <Section title="Workflow">
      <Loaded query={query}>
        {(graph) => (
          <div className="card flex max-h-[100rem]">
            <GraphView graph={graph} standingOf={standingOf} onOpen={setOpen} />
          </div>
        )}
      </Loaded>
      {open && (
        <NodeDialog node={open} onClose={() => setOpen(undefined)}>
          {its.length > 0 && <Timeline run={run} calls={calls} only={its} isWorkflow />}
        </NodeDialog>
      )}
    </Section>
  );
}
