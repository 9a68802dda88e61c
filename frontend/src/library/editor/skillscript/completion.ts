import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { cache } from "../../../api/cache";
import { catalogue } from "../../../tools/queries";
import { usableSkills } from "../../queries";
import { type Place, placeAfter } from "./place";

const TYPES = "string integer number boolean month file folder list object".split(" ");

/** Each `#{…}` is a place that Tab moves to. */
const STATEMENTS = {
  step: "step #{name} {\n\ttool: #{}\n\targs: { #{} }\n\toutput: #{result}\n}",
  if: "if #{condition} {\n\t#{}\n}",
  for: "for #{item} in #{list} max #{most} {\n\t#{}\n}",
  parallel: "parallel {\n\t#{}\n}",
  branch: "branch {\n\t#{}\n}",
  approval: 'approval #{name} { message: "#{Go on?}" }',
  set: "set #{name} = #{value}",
  input: "input: #{name} (#{string})",
  output: "output: #{name} (#{string})",
  reply: "reply: #{value}",
};
const SETTINGS = {
  tool: "tool: #{}",
  skill: "skill: #{}",
  args: "args: { #{} }",
  output: "output: #{result}",
  timeout: "timeout: 30s",
  retry: "retry: { max_attempts: 3, backoff: exponential }",
  fallback: "fallback: { value: #{null} }",
};

type Inputs = { properties?: Record<string, { description?: string }>; required?: string[] };

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const begun = context.matchBefore(/[\w-]*/);
  const place = placeAfter(context.state.sliceDoc(0, context.pos));
  if (!begun || !place) return null;
  const isAsked = begun.text || context.explicit || ["tool", "skill"].includes(place.wants);
  if (!isAsked) return null;
  const options = await optionsAt(place);
  // A name that is being mended has its colon already.
  const hasColon = context.state.sliceDoc(context.pos, context.pos + 1) === ":";
  const offered = hasColon ? options.map((one) => ({ ...one, apply: one.label })) : options;
  return { from: begun.from, options: offered, validFor: /^[\w-]*$/ };
}

async function optionsAt(place: Place): Promise<Completion[]> {
  switch (place.wants) {
    case "statement":
      return snippets(STATEMENTS);
    case "setting":
      return snippets(SETTINGS);
    case "type":
      return TYPES.map((label) => ({ label }));
    case "tool":
      return (await cache.fetchQuery(catalogue)).map(described);
    case "skill":
      return (await cache.fetchQuery(usableSkills))
        .filter(({ has_workflow }) => has_workflow)
        .map(described);
    case "argument": {
      const inputs: Inputs =
        (await cache.fetchQuery(catalogue)).find(({ name }) => name === place.tool)?.arguments ??
        {};
      return Object.entries(inputs.properties ?? {})
        .filter(([name]) => !place.given.includes(name))
        .map(([name, { description }]) => ({
          ...described({ name, description }),
          apply: `${name}: `,
          ...(inputs.required?.includes(name) && { detail: "needed", boost: 1 }),
        }));
    }
  }
}

function snippets(templates: Record<string, string>): Completion[] {
  return Object.entries(templates).map(([label, text]) => snippetCompletion(text, { label }));
}

function described({ name, description }: { name: string; description?: string }): Completion {
  return { label: name, info: description?.split("\n\n")[0]?.replaceAll("\n", " ") };
}
