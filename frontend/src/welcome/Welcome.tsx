import type { ReactNode } from "react";
import { ModelChoices } from "./ModelChoices";
import { Samples } from "./Samples";

/** A conversation in which nothing has been said. Its child is the composer. */
export function Welcome({ children }: { children: ReactNode }) {
  return (
    <div className="flex-1 overflow-y-auto px-4">
      <div className="mx-auto max-w-2xl space-y-7 pt-[clamp(0rem,20vh-7rem,10rem)] pb-8">
        <div className="space-y-2 text-center">
          <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">
            What shall we report on?
          </h1>
          <p className="text-balance text-soft">
            Drop in your documents, and get a report whose every figure can be checked.
          </p>
        </div>
        {children}
        <Samples />
        <ModelChoices />
      </div>
    </div>
  );
}
