import type { StepProps } from "./recipe";

export function OutputStep(_: StepProps) {
  return null;
}
