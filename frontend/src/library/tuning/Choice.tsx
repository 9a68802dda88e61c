import { useDeferredValue, useState } from "react";
import { Badge } from "../../controls/Badge";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { Field } from "../../controls/Field";
import { Loaded } from "../../controls/Loaded";
import { TextInput } from "../../controls/TextInput";
import { closeOverlay } from "../../shell/overlay";
import { inWords } from "../../wording";
import { type Routing, useCorrect, useFound, useRequest } from "./queries";

const HOW = {
  picked: "You picked it by name.",
  searched: "The assistant searched for a skill, and chose it.",
  chosen: "The assistant chose it from its list.",
  form: "It fitted best of the skills that have a form.",
};

export function ChoiceDialog({ run }: { run: string }) {
  return (
    <Dialog title="Which skill, and why" onClose={closeOverlay}>
      <Loaded query={useRequest(run)}>
        {(routing) => (
          <>
            <blockquote className="line-clamp-4 border-l-2 pl-3 text-sm/6 wrap-anywhere">
              {routing.request}
            </blockquote>
            <Choice routing={routing} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** The skills that one request was offered, and a way to say which it should have gone to. */
export function Choice({ routing }: { routing: Routing }) {
  const { offered, used, request } = routing;
  const [typed, setTyped] = useState("");
  const found = useFound(useDeferredValue(typed)).data ?? [];
  const match = (name: string) => offered.find((one) => one.name === name);
  const others = offered.filter(({ name }) => !used.some((one) => one.name === name));
  return (
    <div className="space-y-3 text-sm">
      <p className="text-soft">
        {!used.length && "No skill was used. "}
        {others.length + used.length > 0 &&
          (routing.is_whole ? "These came closest." : "Of a large library, these were offered.")}
      </p>
      <ul className="divide-y">
        {used.map(({ name, how }) => (
          <Row
            key={name}
            name={name}
            title={match(name)?.title ?? inWords(name)}
            why={`${HOW[how]} ${match(name)?.why ?? ""}`}
            request={request}
            wasUsed
          />
        ))}
        {others.map((one) => (
          <Row key={one.name} {...one} request={request} />
        ))}
      </ul>
      <Field label="Should it have been another skill?">
        {(labelled) => (
          <TextInput {...labelled} placeholder="Search" value={typed} onText={setTyped} />
        )}
      </Field>
      <ul className="divide-y">
        {found.map(({ name, title, description }) => (
          <Row key={name} name={name} title={title} why={description} request={request} />
        ))}
      </ul>
    </div>
  );
}

type RowProps = { name: string; title: string; why: string; request: string; wasUsed?: boolean };

function Row({ name, title, why, request, wasUsed = false }: RowProps) {
  const correct = useCorrect();
  const about = { query: request, should_trigger: !wasUsed };
  return (
    <li aria-label={title} className="flex flex-wrap items-center gap-x-3 gap-y-1.5 py-2.5">
      <div className="min-w-48 flex-1">
        <p className="flex items-center gap-2 font-medium wrap-anywhere">
          {title} {wasUsed && <Badge tone="good">Used</Badge>}
        </p>
        <p className="line-clamp-3 text-xs/5 text-soft">{why}</p>
      </div>
      <Button busy={correct.isPending} onClick={() => correct.mutate({ key: name, about })}>
        {wasUsed ? "Should not have" : "Should have used this"}
      </Button>
    </li>
  );
}
