import { useState } from "react";
import { Badge } from "../../controls/Badge";
import { Button } from "../../controls/Button";
import { Field } from "../../controls/Field";
import { Loaded } from "../../controls/Loaded";
import { openOverlay } from "../../shell/overlay";
import { Fold, Section } from "../layout";
import type { Skill } from "../queries";
import { Choice } from "./Choice";
import { useCorrect, useRequests } from "./queries";

/** The tab in which a person tunes what starts a skill. */
export function Triggers({ skill }: { skill: Skill }) {
  return (
    <>
      <Section title="How it is asked for" text={skill.description}>
        <ul className="flex flex-wrap gap-1.5 text-sm">
          {skill.triggers.map((trigger) => (
            <li key={trigger} className="rounded-lg bg-ink/6 px-2.5 py-1 wrap-anywhere">
              {trigger}
            </li>
          ))}
        </ul>
        {skill.not_for.length > 0 && (
          <p className="text-sm wrap-anywhere text-soft">
            Not for {skill.not_for.map((phrase) => `“${phrase}”`).join(", ")}.
          </p>
        )}
        <Button onClick={() => openOverlay({ name: "rewording", skill })}>Score and reword</Button>
      </Section>
      <Example skill={skill} />
      <Section title="Your recent requests" text="Those for which it was offered or used.">
        <Requests name={skill.name} />
      </Section>
    </>
  );
}

function Example({ skill: { key } }: { skill: Skill }) {
  const [query, setQuery] = useState("");
  const correct = useCorrect();
  const button = (should_trigger: boolean, text: string) => (
    <Button
      disabled={!query.trim() || correct.isPending}
      onClick={() =>
        correct.mutate({ key, about: { query, should_trigger } }, { onSuccess: () => setQuery("") })
      }
    >
      {text}
    </Button>
  );
  return (
    <div className="space-y-2">
      <Field label="A request that goes the wrong way">
        {(labelled) => (
          <input
            {...labelled}
            className="input"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
        )}
      </Field>
      <div className="flex flex-wrap gap-2">
        {button(true, "It should start this skill")}
        {button(false, "It should not")}
      </div>
    </div>
  );
}

function Requests({ name }: { name: string }) {
  return (
    <Loaded query={useRequests(name)}>
      {(requests) =>
        requests.length ? (
          <div className="card divide-y">
            {requests.map((routing) => (
              <Fold
                key={routing.run}
                title={<span className="line-clamp-2 wrap-anywhere">{routing.request}</span>}
                note={
                  routing.used.some((one) => one.name === name) ? (
                    <Badge tone="good">Used</Badge>
                  ) : (
                    <Badge tone="quiet">Not used</Badge>
                  )
                }
              >
                <Choice routing={routing} />
              </Fold>
            ))}
          </div>
        ) : (
          <p className="text-sm text-soft">There are none yet. Ask for it in a chat.</p>
        )
      }
    </Loaded>
  );
}
