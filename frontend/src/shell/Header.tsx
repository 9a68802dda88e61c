import { Menu } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../controls/Button";
import { openOverlay } from "./overlay";

type Props = {
  title?: string;
  /** It leads the browser tab's title, for someone who is at work in another. */
  news?: string;
  children?: ReactNode;
};

export function Header({ title, news, children }: Props) {
  return (
    <header className="flex h-14 shrink-0 items-center gap-1 px-2 md:pr-3 md:pl-5">
      <title>{[news, title, "Dabhand"].filter(Boolean).join(" · ")}</title>
      <div className="md:hidden max-xl:group-data-beside/main:block">
        <IconButton icon={Menu} label="Menu" onClick={() => openOverlay({ name: "menu" })} />
      </div>
      {title && <h1 className="flex-1 truncate text-sm font-medium">{title}</h1>}
      {children}
    </header>
  );
}
