import { api, body, request, type Schemas } from "../../api/client";
import { links } from "../../shell/route";
import { remember } from "./remembered";

export type Start = Schemas["WizardStart"] & { procedure?: File };

/** Marks a draft whose source a model should read, if there is one. */
export const unread = (draft: string) => `${draft}:unread`;

/** Makes a draft, and goes to it. */
export async function startDraft({ procedure, ...from }: Start) {
  const { id } = procedure
    ? await fromProcedure(procedure)
    : await body(api.POST("/api/library/wizard/drafts", { body: from }));
  if (procedure || from.description || from.conversation) remember(unread(id), true);
  location.assign(links.wizard(id));
}

async function fromProcedure(file: File): Promise<Schemas["WizardDraft"]> {
  const address = `/api/library/wizard/procedures?${new URLSearchParams({ name: file.name })}`;
  return (await request(address, { method: "POST", body: file })).json();
}
