import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Failure } from "../../controls/Failure";
import { Field } from "../../controls/Field";
import { TextInput } from "../../controls/TextInput";
import { announce } from "../../shell/Notices";
import { closeOverlay } from "../../shell/overlay";
import { changing, useSecrets } from "../queries";

/** With `secret`, the name is settled already. */
export function SecretDialog({ secret }: { secret?: string }) {
  const [typed, setTyped] = useState(secret ?? "");
  const name = typed.trim();
  const [value, setValue] = useState("");
  const save = useMutation({
    mutationFn: () =>
      changing(api.PUT("/api/secrets/{name}", { params: { path: { name } }, body: { value } })),
  });
  const replaces = useSecrets().data?.includes(name);

  function onSuccess() {
    closeOverlay();
    announce(`${name} is stored.`);
  }

  return (
    <Dialog title={secret ? `The secret ${secret}` : "Add a secret"} onClose={closeOverlay}>
      <form action={() => save.mutate(undefined, { onSuccess })} className="space-y-4">
        {!secret && (
          <Field label="Name" hint="Exactly as the skill or server asks for it.">
            {(labelled) => (
              <TextInput
                {...labelled}
                value={typed}
                onText={setTyped}
                pattern="\s*[A-Za-z_]\w{0,63}\s*"
                title="Letters, digits and underscores, as in WEATHER_KEY"
                placeholder="WEATHER_KEY"
              />
            )}
          </Field>
        )}
        <Field
          label="Value"
          hint={replaces ? "It replaces the one that is stored." : "It is never shown again."}
        >
          {(labelled) => (
            <TextInput
              {...labelled}
              type="password"
              value={value}
              onText={setValue}
              placeholder="Paste the key or password"
            />
          )}
        </Field>
        <Failure of={save.error} />
        <div className="flex justify-end border-t pt-4">
          <Button type="submit" look="primary" disabled={!name || !value} busy={save.isPending}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
