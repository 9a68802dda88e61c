import { Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createContext, createRef, type ReactNode, use, useRef } from "react";
import { IconButton } from "./Button";

const MenuButton = createContext(createRef<HTMLButtonElement>());

type Props = { label: string; describedBy?: string; children: ReactNode };

/** A "…" button and its choices. It has no portal, so that it works inside a dialog too. */
export function Menu({ label, describedBy, children }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton ref={button} icon={Ellipsis} label={label} aria-describedby={describedBy} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        collisionPadding={8}
        className="card z-20 min-w-44 rounded-xl p-1 font-normal text-ink shadow-lg outline-none"
      >
        <MenuButton value={button}>{children}</MenuButton>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

type ItemProps = { icon: LucideIcon; children: ReactNode; onSelect?: () => void; href?: string };

/** With `href`, it downloads that address. */
export function MenuItem({ icon: Icon, children, onSelect, href }: ItemProps) {
  const Tag = href ? "a" : "div";
  const button = use(MenuButton);
  function choose() {
    button.current?.focus(); // A dialog that this opens hands the focus back to whatever had it.
    onSelect?.();
  }
  return (
    <DropdownMenu.Item asChild onSelect={onSelect && choose}>
      <Tag
        href={href}
        download={href && ""}
        className="row cursor-pointer whitespace-nowrap outline-none data-highlighted:bg-ink/8"
      >
        <Icon className="text-soft" /> {children}
      </Tag>
    </DropdownMenu.Item>
  );
}
