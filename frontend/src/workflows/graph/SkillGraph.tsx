import { useState } from "react";
import type { Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Caution } from "../../controls/Caution";
import { Loaded } from "../../controls/Loaded";
import { Section } from "../../library/layout";
import type { Skill } from "../../library/queries";
import { useSkillCheck, WORKFLOW_FILE } from "./check";
import { GraphView } from "./GraphView";
import type { GraphNode } from "./layout";
import { NodeDialog } from "./NodeDialog";
import { permissionInWords } from "./permissions";

const MOST_LISTED = 5;

/** Of the very version in view, which may be a draft, or an import that awaits approval. */
export default function SkillGraph({ skill }: { skill: Skill }) {
  const { source, check } = useSkillCheck(skill);
  return (
    <Section
      title="Workflow"
      text="These steps run the same way each time, with no model in charge."
    >
      <Loaded query={source}>
        {() => <Loaded query={check}>{(checked) => <Checked {...checked} />}</Loaded>}
      </Loaded>
    </Section>
  );
}

function Checked({ graph, errors, permissions }: Schemas["WorkflowCheck"]) {
  const [open, setOpen] = useState<GraphNode>();
  if (!graph) {
    const first = errors.slice(0, MOST_LISTED);
    return (
      <Caution>
        <p>It cannot run until its {WORKFLOW_FILE} is mended.</p>
        <Bullets of={first.map(({ line, message }) => `Line ${line}: ${message}`)} />
      </Caution>
    );
  }
  return (
    <div className="card overflow-hidden">
      <div className="flex max-h-[100rem]">
        <GraphView graph={graph} onOpen={setOpen} />
      </div>
      <div className="space-y-1.5 border-t px-4 py-3">
        <h3 className="text-sm font-medium">
          {permissions.length ? "It needs permission to" : "It needs no permissions."}
        </h3>
        <Bullets of={permissions.map(permissionInWords)} />
      </div>
      {open && <NodeDialog node={open} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
