import { Switch } from "../../../controls/Switch";
import { CapabilitiesForm } from "../../editor/CapabilitiesForm";
import { Remarks, remarksOn, Sheet, type StepProps } from "./Sheet";

export function Access({ blueprint: { capabilities, asks_first }, edit, check }: StepProps) {
  return (
    <Sheet
      title="What may it touch?"
      text="It can always use the files in the conversation, and for most skills that is enough. Its scripts reach nothing else unless you switch it on."
    >
      <CapabilitiesForm
        value={capabilities}
        onChange={({ network = [], drive: { read = [], write = [] } = {}, secrets = [] }) =>
          edit({ capabilities: { network, drive: { read, write }, secrets } })
        }
      />
      <Remarks of={remarksOn("access", check)} />
      <div className="px-4">
        <Switch isOn={asks_first} onSwitch={(asks_first) => edit({ asks_first })}>
          Ask for permission each time, before it starts
        </Switch>
      </div>
    </Sheet>
  );
}
