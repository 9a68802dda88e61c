import { useQuery } from "@tanstack/react-query";
import { useEffect, useId, useState } from "react";
import { useStore } from "zustand";
import { api, body, type Schemas } from "../../api/client";
import { Field } from "../../controls/Field";
import { Lines } from "../../controls/Lines";
import { Loaded } from "../../controls/Loaded";
import { Switch } from "../../controls/Switch";
import { TextInput } from "../../controls/TextInput";
import { warnOfFailure } from "../../shell/Notices";
import { useSettled } from "../../useSettled";
import { Section } from "../layout";
import { ArgumentsForm } from "./ArgumentsForm";
import { CapabilitiesForm } from "./CapabilitiesForm";
import { RuntimeFields } from "./RuntimeFields";
import { applyForm, instructionsIn, type WorkStore } from "./work";

type FrontMatter = Schemas["FrontMatter"];
type Props = { store: WorkStore; paths: string[] };

const LEARNED = "A learned skill has no runtime, arguments or capabilities.";
const ODD = "These are written in a way that this form cannot show. Change them in SKILL.md.";

/** The front matter of SKILL.md, as a form. */
export function Details({ store, paths }: Props) {
  const read = useQuery({
    queryKey: ["front matter", useId()],
    async queryFn() {
      await applyForm(store);
      const given = { text: await instructionsIn(store.getState()) };
      return (
        (await body(api.POST("/api/library/editing/front-matter", { body: given }))).form ?? {}
      );
    },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const typed = useSettled(useStore(store).form, 250);
  useEffect(() => void (typed && applyForm(store).catch(warnOfFailure)), [typed, store]);
  return (
    <div className="@container relative flex-1 overflow-y-auto p-4">
      <div className="mx-auto max-w-2xl space-y-7 pb-4">
        <Loaded query={read}>{(first) => <Form {...{ store, paths, first }} />}</Loaded>
      </div>
    </div>
  );
}

function Form({ store, paths, first }: Props & { first: FrontMatter }) {
  const [form, setForm] = useState(first);
  const { name = "", title = "", description = "" } = form;
  const isLearned = useStore(store, ({ base }) => base.source === "learned");

  function change(news: FrontMatter) {
    setForm({ ...form, ...news });
    store.setState((work) => ({ form: { ...work.form, ...news } }));
  }

  const phrases = (key: "triggers" | "not_for", label: string) => (
    <Field label={label} hint="One on each line.">
      {(labelled) => (
        <Lines
          {...labelled}
          lines={form[key] ?? []}
          onLines={(lines) => change({ [key]: lines })}
        />
      )}
    </Field>
  );
  return (
    <>
      <div className="grid gap-4 @md:grid-cols-2">
        <Field label="Name" hint="Under another name, it is saved as a new skill.">
          {(labelled) => (
            <TextInput {...labelled} value={name} onText={(name) => change({ name })} />
          )}
        </Field>
        <Field label="Title" hint="For people. Without one, the name is used.">
          {(labelled) => (
            <TextInput {...labelled} value={title} onText={(title) => change({ title })} />
          )}
        </Field>
        <div className="@md:col-span-2">
          <Field
            label="Description"
            hint="What it does, and when to use it. Dabhand chooses by this."
          >
            {(labelled) => (
              <textarea
                {...labelled}
                rows={3}
                className="input"
                value={description}
                onChange={({ target }) => change({ description: target.value })}
              />
            )}
          </Field>
        </div>
        {phrases("triggers", "Phrases that ask for it")}
        {phrases("not_for", "Phrases that should not start it")}
        {!isLearned && <RuntimeFields form={form} paths={paths} onChange={change} />}
      </div>
      {isLearned ? (
        <p className="text-sm/6 text-soft">{LEARNED}</p>
      ) : (
        <Powers form={form} change={change} />
      )}
    </>
  );
}

function Powers({ form, change }: { form: FrontMatter; change: (news: FrontMatter) => void }) {
  const { arguments: rows, capabilities } = form;
  return (
    <>
      <Section
        title="Arguments"
        text={rows ? "With any, it is a tool that can be called with them." : ODD}
      >
        {rows && <ArgumentsForm value={rows} onChange={(rows) => change({ arguments: rows })} />}
      </Section>
      <Section
        title="Capabilities"
        text={
          capabilities
            ? "Its scripts have the conversation’s files, and only what you switch on here."
            : ODD
        }
      >
        {capabilities && (
          <CapabilitiesForm
            value={capabilities}
            onChange={(capabilities) => change({ capabilities })}
          />
        )}
        <Switch
          isOn={Boolean(form.requires_approval)}
          onSwitch={(isOn) => change({ requires_approval: isOn })}
        >
          Ask for approval each time that it is used
        </Switch>
      </Section>
    </>
  );
}
