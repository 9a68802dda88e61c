import { List } from "lucide-react";
import { Button } from "../controls/Button";
import { type Figures, isTraced } from "./numbers";
import { TracedCount } from "./TracedCount";
import { openTrail } from "./trail/open";

/** Above a preview. Its list also has what no view draws, such as a slide's notes. */
export function FiguresBar({ figures }: { figures: Figures }) {
  const { numbers } = figures;
  const untraced = numbers.filter((number) => !isTraced(number));
  const step = { title: "All figures", numbers: [...untraced, ...numbers.filter(isTraced)] };
  return (
    <div className="@container flex shrink-0 items-center gap-3 border-b bg-page py-1 pr-2 pl-4 text-sm">
      <TracedCount traced={numbers.length - untraced.length} of={numbers.length} />
      <p className="flex-1 truncate text-soft @max-md:invisible">Click one to see its source</p>
      <Button look="quiet" onClick={({ currentTarget }) => openTrail(figures, step, currentTarget)}>
        <List /> List
      </Button>
    </div>
  );
}
