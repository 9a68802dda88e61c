import type { Schemas } from "../../../api/client";

export type Recipe = Schemas["Recipe"];

export type StepProps = {
  /** The draft's own, which holds its samples and its template. */
  conversation: string;
  recipe: Recipe | null;
  onChange: (recipe: Recipe) => void;
};
