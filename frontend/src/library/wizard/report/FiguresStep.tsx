import type { StepProps } from "./recipe";

export function FiguresStep(_: StepProps) {
  return null;
}
