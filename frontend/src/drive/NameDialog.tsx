import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";
import { closeOverlay } from "../shell/overlay";

export type Naming = {
  title: string;
  verb: string;
  /** The name that it has now. */
  was?: string;
  /** Given if it may be a path, which `give` then checks. */
  pathHint?: string;
  give: (name: string) => Promise<unknown>;
};

export function NameDialog({ title, verb, was = "", pathHint, give }: Naming) {
  const [name, setName] = useState(was);
  const input = useRef<HTMLInputElement>(null);
  const naming = useMutation({
    async mutationFn(name: string) {
      if (pathHint) return void (await give(name));
      if (/[/\\]/.test(name)) throw new Error("A name cannot hold / or \\. Leave it out.");
      if (name.startsWith(".")) throw new Error("A name that starts with a dot would be hidden.");
      await give(name);
    },
    onSuccess: closeOverlay,
  });
  useEffect(() => {
    // Typing then keeps the file's ending.
    input.current?.focus();
    input.current?.setSelectionRange(0, was.replace(/\.[a-z]\w{0,4}$/i, "").length);
  }, [was]);
  return (
    <Dialog title={title} onClose={closeOverlay}>
      <form action={() => naming.mutate(name.trim())} className="space-y-4">
        <Field label="Name" hint={pathHint}>
          {(labelled) => <TextInput {...labelled} ref={input} value={name} onText={setName} />}
        </Field>
        <Failure of={naming.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary" busy={naming.isPending} disabled={!name.trim()}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
