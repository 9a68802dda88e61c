import type { ReactNode } from "react";

type Props = {
  isOn: boolean;
  onSwitch: (isOn: boolean) => void;
  disabled?: boolean;
  children: ReactNode;
};

/** The children are its label. */
export function Switch({ isOn, onSwitch, disabled, children }: Props) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={isOn}
      disabled={disabled}
      onClick={() => onSwitch(!isOn)}
      className="group/switch flex min-h-9 items-center gap-2.5 rounded-lg text-left text-sm font-medium"
    >
      <span className="flex h-5 w-9 shrink-0 rounded-full bg-soft/60 p-0.5 transition-colors group-aria-checked/switch:bg-accent">
        <span className="size-4 rounded-full bg-card transition-transform group-aria-checked/switch:translate-x-4" />
      </span>
      {children}
    </button>
  );
}
