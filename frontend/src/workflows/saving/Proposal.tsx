import { type ReactNode, useState } from "react";
import type { Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Disclosure } from "../../controls/Disclosure";
import { Field } from "../../controls/Field";
import { Waiting } from "../../controls/Spinner";
import { TextInput } from "../../controls/TextInput";
import { Ticks } from "../../controls/Ticks";
import { Warnings } from "../../library/proof/Warnings";

type Props = {
  of: Schemas["WorkflowProposal"];
  isSaving: boolean;
  onSave: (wish: Schemas["WorkflowWish"]) => void;
  children: ReactNode;
};

export function Proposal({ of: proposal, isSaving, onSave, children }: Props) {
  const [name, setName] = useState(proposal.title);
  const [keep, setKeep] = useState<string[]>([]);
  const { inputs, kept, dropped, left_out: leftOut, repeated, warnings } = proposal;
  return (
    <form
      className="space-y-4 text-sm wrap-anywhere"
      onSubmit={(event) => {
        event.preventDefault();
        onSave({ name, keep });
      }}
    >
      <p className="text-soft">
        It will make this report again, in the same way, with no model in charge.
      </p>
      <Field label="Name">
        {(labelled) => (
          <TextInput {...labelled} required maxLength={100} value={name} onText={setName} />
        )}
      </Field>
      {inputs.length > 0 && (
        <Part title="What it asks for each time">
          <Bullets of={inputs.map((one) => one.question)} />
        </Part>
      )}
      <Part title="Steps that it keeps">
        <ol className="list-decimal space-y-1 pl-5 marker:text-soft">
          {kept.map((step, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: two steps may read alike
            <li key={place}>{step}</li>
          ))}
        </ol>
        {dropped.length > 0 && (
          <Disclosure
            summary={`${dropped.length} ${dropped.length > 1 ? "steps were" : "step was"} dropped`}
          >
            <Bullets of={dropped} />
          </Disclosure>
        )}
      </Part>
      {leftOut.length > 0 && (
        <fieldset className="min-w-0 [&_input]:shrink-0 [&_label]:w-full">
          <legend className="font-medium">Wording that it leaves out</legend>
          <p className="my-1 text-soft">
            The model wrote this, and it may not be true next time. Tick any that always is, to keep
            it.
          </p>
          <Ticks choices={leftOut} ticked={keep} onTick={setKeep} />
        </fieldset>
      )}
      {repeated.length > 0 && (
        <Part title="Wording that it repeats, with each month’s figures">
          <Bullets of={repeated} />
        </Part>
      )}
      <Warnings of={warnings} />
      {children}
      {isSaving ? (
        <Waiting>Running it on the same documents, to check its figures…</Waiting>
      ) : (
        <Button type="submit" look="primary">
          Save and check
        </Button>
      )}
    </form>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="space-y-1">
      <h3 className="font-medium">{title}</h3>
      {children}
    </section>
  );
}
