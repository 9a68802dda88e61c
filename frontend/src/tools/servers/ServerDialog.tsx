import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Choices } from "../../controls/Choices";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { closeOverlay } from "../../shell/overlay";
import { useServers } from "../queries";
import { type Draft, draftOf, type Kind, type Server, saveServer } from "./changes";
import { Pairs } from "./Pairs";

const KINDS = { address: "At an address", command: "A program here" };
const TARGETS = {
  address: {
    label: "Address",
    example: "https://example.com/mcp",
    hint: "What Dabhand asks of its tools is sent to this address.",
  },
  command: {
    label: "Command",
    example: "notes-mcp --read-only",
    hint: "The whole line, as its instructions give it.",
  },
};

export function ServerDialog({ server }: { server?: Server }) {
  const [draft, setDraft] = useState(draftOf(server));
  const others = useServers().data?.servers ?? [];
  const save = useMutation({
    mutationFn: async () => {
      if (!server && others.some(({ name }) => name === draft.name.trim())) {
        throw new Error(`There is already a server called ${draft.name}. Choose another name.`);
      }
      return saveServer(draft);
    },
  });
  const { label, example, hint } = TARGETS[draft.kind];

  function edit(change: Partial<Draft>) {
    setDraft({ ...draft, ...change });
    if (save.isError) save.reset();
  }

  function choose(kind: Kind) {
    const saved = draftOf(server);
    const { target, pairs } = kind === saved.kind ? saved : draftOf();
    edit({ kind, target, pairs });
  }

  return (
    <Dialog title={server ? `Edit ${server.name}` : "Add an MCP server"} onClose={closeOverlay}>
      <form
        action={() => save.mutate(undefined, { onSuccess: closeOverlay })}
        className="space-y-4"
      >
        <Choices label="Where it runs" names={KINDS} chosen={draft.kind} onChoose={choose} />
        {!server && (
          <Field label="Name" hint="A short one of your choice. Its tools are listed under it.">
            {(labelled) => (
              <TextInput
                {...labelled}
                value={draft.name}
                onText={(name) => edit({ name })}
                placeholder="calendar"
              />
            )}
          </Field>
        )}
        <Field label={label} hint={hint}>
          {(labelled) => (
            <TextInput
              {...labelled}
              value={draft.target}
              onText={(target) => edit({ target })}
              placeholder={example}
            />
          )}
        </Field>
        <Pairs kind={draft.kind} pairs={draft.pairs} onChange={(pairs) => edit({ pairs })} />
        {draft.kind === "command" && (
          <Caution>
            The program runs on the same computer as Dabhand, outside the sandbox, and can read all
            of Dabhand’s files. Add only one that you trust.
          </Caution>
        )}
        <Failure of={save.error} />
        <div className="flex justify-end border-t pt-4">
          <Button
            type="submit"
            look="primary"
            disabled={!draft.name.trim() || !draft.target.trim()}
            busy={save.isPending}
          >
            {draft.disabled ? "Save" : "Save and connect"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
