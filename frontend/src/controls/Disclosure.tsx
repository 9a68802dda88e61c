import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; children: ReactNode; whileShut?: ReactNode };

/** Its content can be large, so it is drawn only while open. */
export function Disclosure({ summary, children, whileShut }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex items-center gap-2.5 rounded-md py-1.5 text-left text-sm text-soft hover:text-ink"
      >
        {summary}
        <ChevronRight className={`-ml-1 size-3.5 opacity-60 ${open ? "rotate-90" : ""}`} />
      </button>
      {open ? children : whileShut}
    </div>
  );
}
