import { useMutation } from "@tanstack/react-query";
import { Paperclip, Play } from "lucide-react";
import { useEffect, useEffectEvent, useMemo } from "react";
import { api, body, type Schemas } from "../../api/client";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { showNewTurn } from "../../conversations/queries";
import { Chooser } from "../../files/Chooser";
import { useAttached } from "../../files/queries";
import { useIsUploading } from "../../files/uploads";
import { useFollowed } from "../../runs/follow";
import { argumentsFrom, type Filled, fieldsOf, typedIn } from "./fields";
import { ToolInputs } from "./ToolInputs";
import { ToolRun } from "./ToolRun";

type Props = {
  tool: Schemas["ToolEntry"];
  /** It must be the one in view. */
  conversation: string;
  filled: Filled;
  onFill: (filled: Filled) => void;
};

/** A form for a tool's arguments, and what came of calling it. */
export function ToolTrial({ tool, conversation, filled, onFill }: Props) {
  const fields = useMemo(() => fieldsOf(tool.arguments), [tool]);
  const attached = useAttached(conversation).data ?? [];
  // No one should have to type the name of the file that they have just attached.
  const lone = attached.length === 1 ? attached[0]?.path : undefined;
  const offer = useEffectEvent((path: string) => {
    const field = fields.find((one) => one.control === "path" && one.isRequired);
    if (field && !typedIn(filled, field.name)) onFill({ ...filled, [field.name]: path });
  });
  useEffect(() => void (lone && offer(lone)), [lone]);

  const calling = useMutation({
    async mutationFn() {
      const call = { conversation, tool: tool.name, arguments: argumentsFrom(fields, filled) };
      const { run } = await body(api.POST("/api/library/editing/calls", { body: call }));
      void showNewTurn(conversation);
      return run;
    },
  });
  const run = calling.data;
  const isUnderWay = useFollowed((all) => Boolean(run) && !all[run ?? ""]?.reply.ending);
  const isUploading = useIsUploading(conversation);
  return (
    <div className="space-y-4">
      <form
        aria-label="Try the tool"
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          calling.mutate();
        }}
      >
        <ToolInputs {...{ fields, filled, onFill }} />
        <Failure of={calling.error} />
        <div className="flex items-center gap-2">
          <Button
            type="submit"
            look="primary"
            disabled={calling.isPending || isUnderWay || isUploading}
          >
            <Play /> Run
          </Button>
          <Chooser icon={Paperclip} label="Attach files" />
          <p className="truncate text-xs text-soft">
            {isUploading ? "Uploading…" : attached.map(({ path }) => path).join(", ")}
          </p>
        </div>
      </form>
      {run && <ToolRun key={run} run={run} conversation={conversation} />}
    </div>
  );
}
