/** What a schedule's form holds when it opens. */

import { about, api, body } from "../api/client";
import { timeZone } from "../conversations/queries";
import type { Start } from "./link";
import type { Schedule, Wish } from "./queries";

const MONTH = /^(\d{4})-(\d\d)$/;

export async function firstWish({ skill = "", run, edit }: Start): Promise<Wish> {
  if (edit) return wishOf(await body(api.GET("/api/schedules/{id}", about(edit))));
  const usual: Wish = { skill, every: "month", on: 1, at: "09:00", time_zone: timeZone() ?? "UTC" };
  if (!run) return usual;
  const ran = (await body(api.GET("/api/runs/{id}", about(run)))).request as Wish;
  return { ...usual, skill: ran.skill, use_model: ran.use_model, inputs: ongoing(ran.inputs) };
}

function wishOf({ id, timely, words, next, is_paused, runs, ...wish }: Schedule): Wish {
  return wish;
}

/** A run's latest month becomes "last month", and any other keeps its distance from it. */
function ongoing(inputs: Wish["inputs"] = {}): Wish["inputs"] {
  const latest = Math.max(...Object.values(inputs).map(monthNumber));
  return Object.fromEntries(
    Object.entries(inputs).map(([name, value]) => {
      const back = latest - monthNumber(value) + 1;
      if (!monthNumber(value)) return [name, value];
      return [name, back === 1 ? "last month" : `${back} months ago`];
    }),
  );
}

function monthNumber(value: unknown): number {
  const [, year = 0, month = 0] = MONTH.exec(String(value)) ?? [];
  return Number(year) * 12 + Number(month);
}
