import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleSlash,
  CircleX,
  ClipboardCheck,
  Hand,
  LoaderCircle,
} from "lucide-react";

/** Of a run, a step or a node. Each has a shape and a name, so that none depends on colour. */
export const STATES = {
  queued: { name: "Queued", Icon: CircleDashed, colour: "text-soft" },
  running: { name: "Running", Icon: LoaderCircle, colour: "text-accent" },
  waiting: { name: "Waiting for you", Icon: Hand, colour: "text-caution" },
  review: { name: "Needs review", Icon: ClipboardCheck, colour: "text-caution" },
  done: { name: "Done", Icon: CircleCheck, colour: "text-accent" },
  failed: { name: "Failed", Icon: CircleX, colour: "text-danger" },
  cancelled: { name: "Stopped", Icon: CircleSlash, colour: "text-soft" },
  skipped: { name: "Skipped", Icon: CircleMinus, colour: "text-soft" },
  unreached: { name: "Not reached", Icon: Circle, colour: "text-soft" },
};

export type State = keyof typeof STATES;

export function StateMark({ state }: { state: State }) {
  const { name, Icon, colour } = STATES[state];
  const spin = state === "running" ? "motion-safe:animate-spin" : "";
  return (
    <Icon role="img" aria-label={`${name}:`} className={`${colour} ${spin}`}>
      <title>{name}</title>
    </Icon>
  );
}
