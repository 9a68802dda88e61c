import { useMemo } from "react";
import { Loaded } from "../../../controls/Loaded";
import { duration } from "../../../wording";
import { recordOf } from "../../detail";
import { DetailView } from "../../StepDetail";
import { type Call, useCall } from "../queries";
import { Measures } from "./Measures";
import { usageOf } from "./usage";

const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

/** Its arguments and its result can be large, so they are read only now. */
export function CallDetail({ run, call }: { run: string; call: Call }) {
  const waited = call.waits?.map(({ started_at, ended_at }): [string, string] => [
    "Waited for you",
    ended_at ? duration(Date.parse(ended_at) - Date.parse(started_at)) : "until now",
  ]);
  const facts: [string, string][] = [
    ["Tool", call.tool],
    ["Began", TIME.format(new Date(call.started_at))],
    ...(waited?.slice(-1) ?? []),
  ];
  return (
    <div className="space-y-2 px-4 pt-1 pb-2">
      <div className="ml-6.5">
        <Measures of={[...facts, ...usageOf([call])]} />
      </div>
      <Loaded query={useCall(run, call)}>{([whole]) => whole && <Whole call={whole} />}</Loaded>
    </div>
  );
}

function Whole({ call }: { call: Call }) {
  return <DetailView detail={useMemo(() => recordOf(call), [call])} />;
}
