import { useMutation } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "../controls/Button";
import { warnOfFailure } from "../shell/Notices";
import { currentConversation, STARTING, showMessage } from "./queries";
import { useCanStartRun, useTurn } from "./useChatRuntime";

const STEPS = [
  { step: -1, icon: ChevronLeft, label: "Previous version" },
  { step: 1, icon: ChevronRight, label: "Next version" },
];

/** The button that was pressed goes with its message. Its twin on the next one takes the focus. */
let pressed: { arrivingAt: string; step: number } | undefined;

/** ‹ 2/3 ›, on a message that was edited or a reply that was made again. */
export function Versions() {
  const { id, versions = [] } = useTurn();
  const isIdle = useCanStartRun();
  const show = useMutation({
    mutationKey: STARTING,
    mutationFn: async (message: string) => showMessage(await currentConversation(), message),
    onError: warnOfFailure,
  });
  if (versions.length < 2) return null;

  const place = versions.indexOf(id);
  const [previous, next] = STEPS.map(({ step, icon, label }) => {
    const other = isIdle && versions[place + step];
    return (
      <IconButton
        key={step}
        icon={icon}
        label={label}
        aria-disabled={!other}
        autoFocus={pressed?.arrivingAt === id && pressed.step === step}
        onBlur={() => {
          if (pressed?.arrivingAt === id) pressed = undefined;
        }}
        onClick={() => {
          if (!other) return;
          pressed = { arrivingAt: other, step };
          show.mutate(other);
        }}
      />
    );
  });
  return (
    <fieldset
      aria-label="Versions"
      className="flex shrink-0 items-center text-xs text-soft tabular-nums *:aria-disabled:opacity-45"
    >
      {previous}
      {place + 1}/{versions.length}
      {next}
    </fieldset>
  );
}
