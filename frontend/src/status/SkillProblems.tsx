import { TriangleAlert } from "lucide-react";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { closeOverlay, openOverlay } from "../shell/overlay";
import { counted } from "../wording";
import { CheckAgain } from "./CheckAgain";
import { useStatus } from "./queries";

export function SkillProblemsButton() {
  const count = useStatus().data?.skill_problems.length;
  if (!count) return null;
  return (
    <button
      type="button"
      className="row text-soft"
      onClick={() => openOverlay({ name: "skill-problems" })}
    >
      <TriangleAlert className="text-caution" /> {counted(count, "problem")} with skills
    </button>
  );
}

export function SkillProblemsDialog() {
  const status = useStatus();
  const problems = status.data?.skill_problems ?? [];
  return (
    <Dialog title="Problems with skills" onClose={closeOverlay}>
      <p className="text-sm text-soft">
        {problems.length
          ? "These need mending. Every other skill works as usual."
          : "Every skill is in order."}
      </p>
      {problems.map(({ file, line, message }) => (
        <div
          key={`${file}:${line}:${message}`}
          className="space-y-1 rounded-xl border p-3.5 text-sm"
        >
          <p>{message}</p>
          <p className="text-xs text-soft">
            {file}, line {line}
          </p>
        </div>
      ))}
      <Failure of={status.error} />
      <CheckAgain />
    </Dialog>
  );
}
