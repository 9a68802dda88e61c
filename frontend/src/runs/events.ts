/** The AG-UI events that the page reads. OpenAPI does not describe what is inside a stream. */

import type { Schemas } from "../api/client";

export type Progress = { call: string; text: string; state: "working" | "done" | "problem" };

export type HandedOver = Schemas["Delivery"] & { checked: boolean };

/** `marked` is that passage's Markdown, with a link round each number. */
export type MarkedAnswer = {
  passage: string;
  marked: string;
  traced: Schemas["Traced"][];
  untraced: Schemas["Untraced"][];
};

export type FormField = {
  name: string;
  type:
    | "string"
    | "integer"
    | "number"
    | "boolean"
    | "month"
    | "folder"
    | "file"
    | "list"
    | "object";
  question: string;
  optional: boolean;
  value: unknown;
  offered?: string[];
  /** The folder that is read if this one is left empty and nothing is attached. */
  usual?: string | null;
};

export type Form = { skill: string; title: string; fields: FormField[] };

export type Noted = { text: string; passing: boolean };

/** It is `withdrawn` when a failure beside it has stopped the step that asked. */
export type Asked = Schemas["Question"] & {
  run: string;
  answer?: Schemas["Answer"];
  withdrawn?: true;
};

export type CardContent =
  | { activityType: "question"; content: Asked }
  | { activityType: "note"; content: Noted }
  | { activityType: "file"; content: HandedOver }
  | { activityType: "figures"; content: MarkedAnswer }
  | { activityType: "form"; content: Form }
  | { activityType: "lesson"; content: { id: string } }
  | { activityType: "skill_page"; content: { skill: string } }
  | { activityType: "connect_model"; content: object };

/** How a node of a workflow's graph stands. A loop's tells of its rounds. */
export type NodeNews = {
  node: string;
  state: "running" | "waiting" | "review" | "done" | "failed" | "stopped" | "skipped";
  times_done?: number;
  rounds?: number;
  rounds_done?: number;
};

type Activity =
  | CardContent
  | { activityType: "progress"; content: Progress }
  | { activityType: "node"; content: NodeNews };

export type Snapshot = { type: "ACTIVITY_SNAPSHOT"; messageId: string } & Activity;

/** Runs that were stored before tokens were cached have no count of those. */
export type TokenUse = { input_tokens: number; output_tokens: number; cached_tokens?: number };

export type RunEvent =
  | { type: "TEXT_MESSAGE_START"; messageId: string }
  | { type: "TEXT_MESSAGE_CONTENT"; messageId: string; delta: string }
  | {
      type: "TOOL_CALL_START";
      toolCallId: string;
      toolCallName: string;
      metadata: { title: string; origin?: string };
    }
  | { type: "TOOL_CALL_ARGS"; toolCallId: string; delta: string }
  | {
      type: "TOOL_CALL_RESULT";
      toolCallId: string;
      content: string;
      metadata: { title: string; failed: boolean };
    }
  | Snapshot
  | { type: "RUN_FINISHED"; result: Schemas["Run"] }
  | { type: "RUN_ERROR"; message: string; metadata?: TokenUse };
