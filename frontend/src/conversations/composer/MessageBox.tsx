import { ComposerPrimitive } from "@assistant-ui/react";
import type { ComponentProps, ReactNode } from "react";
import { FILE_START, SKILL_START } from "./offers";
import { Suggestions } from "./Suggestions";
import { useFileOffers, useSkillOffers } from "./useOffers";

type Props = {
  input: ComponentProps<typeof ComposerPrimitive.Input>;
  opensUp?: boolean;
  above?: ReactNode;
  /** Its buttons. */
  children: ReactNode;
};

/** Where a message is written, or edited. */
export function MessageBox({ input, opensUp = false, above, children }: Props) {
  const skills = useSkillOffers();
  const files = useFileOffers();
  return (
    <ComposerPrimitive.TriggerPopoverRoot>
      <ComposerPrimitive.Root className="group/box card relative w-full p-2 shadow-sm has-[textarea:focus]:border-accent/60">
        {above}
        <ComposerPrimitive.Input
          autoFocus
          dir="auto"
          maxRows={10}
          unstable_insertNewlineOnTouchEnter
          className="block w-full resize-none px-2.5 py-2 text-base outline-none sm:text-[0.9375rem]"
          {...input}
        />
        <Suggestions
          char="/"
          start={SKILL_START}
          label="Skills"
          offers={skills}
          opensUp={opensUp}
        />
        <Suggestions char="@" start={FILE_START} label="Files" offers={files} opensUp={opensUp} />
        {children}
      </ComposerPrimitive.Root>
    </ComposerPrimitive.TriggerPopoverRoot>
  );
}
