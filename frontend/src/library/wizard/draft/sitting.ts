/** A draft while it is open: each change is kept in the browser at once, and then saved. */

import { create } from "zustand";
import { about, api, body, Refusal } from "../../../api/client";
import { type Blueprint, type Draft, fetchDraft } from "../queries";
import { forget, recall, remember } from "../remembered";
import { type Edited, isSame, merged } from "./merging";

const PAUSE_MS = 400;
const RETRY_MS = 4000;
const UNSETTLED = "This draft was changed in another window too. Choose which to keep, first.";

type State = {
  /** As the server last told it. */
  saved: Draft;
  blueprint: Blueprint;
  step: string;
  /** The answers that were changed both here and elsewhere. Nothing is saved meanwhile. */
  clashes: (keyof Blueprint)[];
  failure: Error | null;
};

export type Sitting = ReturnType<typeof sittingOn>;

export const isSaved = ({ saved, blueprint, step }: State) =>
  step === saved.step && isSame(blueprint, saved.blueprint);

export function sittingOn(first: Draft) {
  const { id } = first;
  const left = recall<Edited<Blueprint>>(id);
  const { answers, clashes } = merged(left ?? unedited(first), first.blueprint);
  const useState = create<State>(() => ({
    saved: first,
    blueprint: answers,
    step: first.step,
    clashes,
    failure: null,
  }));
  const { getState: now, setState: set } = useState;
  let sent: Blueprint | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let turns: Promise<unknown> = Promise.resolve();

  const edits = () => ({ base: now().saved.blueprint, sent, mine: now().blueprint });

  function keep() {
    if (now().clashes.length) remember(id, { ...recall<object>(id), mine: now().blueprint });
    else if (sent || !isSaved(now())) remember(id, edits());
    else forget(id);
  }

  function change(news: Partial<State>) {
    set(news);
    keep();
    saveIn(PAUSE_MS);
  }

  function saveIn(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(save, ms);
  }

  /** Takes in the server's draft. What was typed here since the last one stays. */
  function adopt(saved: Draft, { mayClash = false } = {}) {
    const { answers, clashes } = merged(edits(), saved.blueprint);
    sent = undefined;
    set({ saved, blueprint: answers, clashes: mayClash ? clashes : [] });
    keep();
  }

  async function catchUp() {
    const latest = await fetchDraft(id);
    const isNewer = latest.revision !== now().saved.revision;
    if (isNewer) adopt(latest, { mayClash: true });
    return isNewer;
  }

  /** Each call names the revision that it builds on. One that proves stale is made again. */
  async function atRevision<T>(call: (revision: number) => Promise<T>): Promise<T> {
    if (now().clashes.length) throw new Error(UNSETTLED);
    try {
      return await call(now().saved.revision);
    } catch (error) {
      const isConflict = error instanceof Refusal && error.status === 409;
      if (isConflict && (await catchUp())) return atRevision(call);
      throw error;
    }
  }

  async function put(revision: number) {
    if (!sent && isSaved(now())) return;
    const { blueprint, step } = now();
    sent = blueprint;
    keep();
    const edit = { ...about(id), body: { revision, blueprint, step } };
    const saved = await body(api.PUT("/api/library/wizard/drafts/{id}", edit));
    set({ saved: { ...saved, blueprint } });
    adopt(saved);
  }

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = turns.then(work);
    turns = done.catch(() => null);
    return done;
  }

  async function save() {
    clearTimeout(timer);
    try {
      await inTurn(() => atRevision(put));
      set({ failure: null });
    } catch (error) {
      if (now().clashes.length) return;
      set({ failure: error as Error });
      if (!(error instanceof Refusal && error.status < 500)) saveIn(RETRY_MS);
    }
  }

  return {
    id,
    useState,
    save,
    edit: (answers: Partial<Blueprint>) =>
      change({ blueprint: { ...now().blueprint, ...answers } }),
    moveTo: (step: string) => change({ step }),
    settle(keeping: "mine" | "theirs") {
      const { saved, blueprint, clashes } = now();
      const taken = (keeping === "mine" ? [] : clashes).map((key) => [key, saved.blueprint[key]]);
      change({ blueprint: { ...blueprint, ...Object.fromEntries(taken) }, clashes: [] });
    },
    /** Has the server work on the draft, once it is saved, and takes in what that made of it. */
    work<T extends { draft: Draft }>(call: (revision: number) => Promise<T>): Promise<T> {
      return inTurn(async () => {
        await atRevision(put);
        const done = await atRevision(call);
        adopt(done.draft);
        return done;
      });
    },
  };
}

const unedited = ({ blueprint }: Draft) => ({ base: blueprint, mine: blueprint });
