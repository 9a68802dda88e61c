import { Menu } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../controls/Button";
import { openOverlay } from "./overlay";

export function Header({ title, children }: { title?: string; children?: ReactNode }) {
  return (
    <header className="flex h-14 shrink-0 items-center gap-1 px-2 md:pr-3 md:pl-5">
      <title>{title ? `${title} · Dabhand` : "Dabhand"}</title>
      <div className="md:hidden">
        <IconButton icon={Menu} label="Menu" onClick={() => openOverlay({ name: "menu" })} />
      </div>
      {title && <h1 className="flex-1 truncate text-sm font-medium">{title}</h1>}
      {children}
    </header>
  );
}
