import { Maximize2, Minimize2, X } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";
import { IconButton } from "../controls/Button";

const BESIDE = "lg:static lg:z-auto lg:w-[min(46vw,60rem)] lg:shrink-0 lg:border-l";

type Props = {
  ref?: Ref<HTMLElement>;
  label: string;
  title: string;
  icon: ReactNode;
  actions?: ReactNode;
  onClose: () => void;
  onEscape: () => void;
  children: ReactNode;
};

/** Beside the main view, or over it on a narrow screen. */
export function Panel({ ref, label, title, icon, actions, onClose, onEscape, children }: Props) {
  const [isWide, setWide] = useState(false);
  return (
    <aside
      ref={ref}
      aria-label={label}
      data-wide={isWide ? "" : undefined}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && onEscape()}
      className={`group/panel fixed inset-0 z-10 flex min-w-0 flex-col bg-panel outline-none ${isWide ? "" : BESIDE}`}
    >
      <header className="flex h-14 shrink-0 items-center gap-1 border-b bg-page pr-2 pl-4">
        {icon}
        <h2 title={title} className="flex-1 truncate text-sm font-medium">
          {title}
        </h2>
        {actions}
        <div className="flex max-lg:hidden">
          <IconButton
            icon={isWide ? Minimize2 : Maximize2}
            label={isWide ? "Back to the side" : "Fill the window"}
            onClick={() => setWide(!isWide)}
          />
        </div>
        <IconButton icon={X} label={`Close ${label.toLowerCase()}`} onClick={onClose} />
      </header>
      {children}
    </aside>
  );
}
