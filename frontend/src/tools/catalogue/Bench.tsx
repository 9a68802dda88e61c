import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { api, body, type Schemas } from "../../api/client";
import { Loaded } from "../../controls/Loaded";
import { useHosted } from "../../conversations/useHosted";
import { useDrop } from "../../files/dropping";
import { attach } from "../../files/uploads";
import type { Filled } from "./fields";
import { ToolTrial } from "./ToolTrial";

/** The name of the tool whose form is open. They share a conversation, so it is one at a time. */
export const useTried = create(() => "");

/** What was typed for each tool, so that it outlasts a look at another. */
const useFilled = create<Record<string, Filled>>(() => ({}));

export function Bench({ tool }: { tool: Schemas["ToolEntry"] }) {
  const bench = useQuery({
    queryKey: ["bench"],
    queryFn: () => body(api.POST("/api/library/editing/benches")),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const isHosted = useHosted(bench.data?.id);
  const filled = useFilled((all) => all[tool.name]) ?? {};
  useDrop("Drop files to try the tool on them", (files) => isHosted && attach(files));
  return (
    <div className="space-y-3 border-t pt-3 text-sm">
      <p className="text-soft">It really runs, in a conversation of its own that is not listed.</p>
      <Loaded query={bench}>
        {({ id }) =>
          isHosted && (
            <ToolTrial
              tool={tool}
              conversation={id}
              filled={filled}
              onFill={(now) => useFilled.setState({ [tool.name]: now })}
            />
          )
        }
      </Loaded>
    </div>
  );
}
