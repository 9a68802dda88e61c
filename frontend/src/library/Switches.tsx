import { useMutation, useQuery } from "@tanstack/react-query";
import { Pin } from "lucide-react";
import { api, body, type Schemas } from "../api/client";
import { Caution } from "../controls/Caution";
import { Switch } from "../controls/Switch";
import { warnOfFailure } from "../shell/Notices";
import { changing, type Entry, named } from "./queries";

const PINNING = "Dabhand keeps a pinned skill in mind, however many others there are.";

/** Each shows what was asked for at once, since a long list takes a moment to come again. */
export function Switches({ entry, isBrief }: { entry: Entry; isBrief?: boolean }) {
  const switching = useMutation({
    mutationFn: (body: Schemas["Switching"]) =>
      changing(api.PATCH("/api/library/skills/{key}", { ...named(entry), body })),
    onError: warnOfFailure,
  });
  const { is_off, is_pinned } = { ...entry, ...(switching.isPending && switching.variables) };
  if (!entry.is_published) return null;
  return (
    <div className="flex shrink-0 items-center gap-1">
      <button
        type="button"
        aria-label={`Pin ${entry.title}`}
        aria-pressed={Boolean(is_pinned)}
        title={PINNING}
        onClick={() => switching.mutate({ is_pinned: !is_pinned })}
        className="flex h-9 items-center gap-2 rounded-lg px-2.5 text-sm font-medium text-soft hover:bg-ink/5 aria-pressed:text-accent aria-pressed:*:fill-current"
      >
        <Pin /> {!isBrief && "Pin"}
      </button>
      <Switch isOn={!is_off} onSwitch={(isOn) => switching.mutate({ is_off: !isOn })}>
        <span className="sr-only">{entry.title} is </span>
        <span className={isBrief ? "sr-only" : "w-6"}>{is_off ? "Off" : "On"}</span>
      </Switch>
    </div>
  );
}

function useAllOn(): boolean | undefined {
  const queryFn = () => body(api.GET("/api/library/switch"));
  return useQuery({ queryKey: ["library", "switch"], queryFn }).data?.is_on;
}

export function MainSwitch() {
  const isOn = useAllOn();
  const switching = useMutation({
    mutationFn: (is_on: boolean) => changing(api.PUT("/api/library/switch", { body: { is_on } })),
    onError: warnOfFailure,
  });
  if (isOn === undefined) return null;
  return (
    <Switch isOn={switching.isPending ? switching.variables : isOn} onSwitch={switching.mutate}>
      Use skills
    </Switch>
  );
}

export function AllOff() {
  if (useAllOn() !== false) return null;
  return (
    <Caution>
      <p>Skills are switched off in the Library, so Dabhand uses none of them.</p>
    </Caution>
  );
}
