import type { ReactNode } from "react";
import type { Schemas } from "../../../api/client";
import { Caution } from "../../../controls/Caution";
import { Sentence } from "../../../controls/Sentence";
import { Column } from "../../layout";
import type { Step } from "../draft/outline";
import type { Sitting } from "../draft/sitting";
import type { Blueprint } from "../queries";

export type StepProps = {
  sitting: Sitting;
  blueprint: Blueprint;
  edit: (answers: Partial<Blueprint>) => void;
  check?: Schemas["WizardCheck"];
  go: (step: Step) => void;
};

/** As a ref. A screen reader then says where the person has come to. */
export function takeFocus(heading: HTMLElement | null) {
  heading?.focus();
}

type Words = { title: string; text: string };

export function Title({ title, text }: Words) {
  return (
    <div className="space-y-1 pt-2">
      <h2
        ref={takeFocus}
        tabIndex={-1}
        className="text-xl font-semibold tracking-tight outline-none"
      >
        {title}
      </h2>
      <p className="text-sm/6 text-soft">{text}</p>
    </div>
  );
}

/** A step's page. */
export function Sheet({ children, ...words }: Words & { children: ReactNode }) {
  return (
    <Column>
      <Title {...words} />
      {children}
    </Column>
  );
}

/** They come and go as the person types. */
export function Remarks({ of }: { of: string[] }) {
  return (
    <div role="status" className="empty:hidden">
      {of.length > 0 && (
        <Caution>
          {[...new Set(of)].map((message) => (
            <p key={message}>
              <Sentence>{message}</Sentence>
            </p>
          ))}
        </Caution>
      )}
    </div>
  );
}

/** What is merely missing is not held against someone who has yet to begin the step. */
export function remarksOn(step: Step, check: StepProps["check"], isBegun = true): string[] {
  const all = isBegun && check ? [...check.problems, ...check.warnings] : [];
  return all.filter((one) => one.step === step).map(({ message }) => message);
}
