import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Spinner } from "./Spinner";

const LOOKS = {
  primary: "bg-accent text-on-accent not-disabled:hover:bg-accent/90",
  plain: "border bg-card not-disabled:hover:bg-ink/5",
  quiet: "text-soft not-disabled:hover:bg-ink/5 not-disabled:hover:text-ink",
};
const SHAPE =
  "inline-flex h-9 shrink-0 items-center justify-center gap-2 rounded-lg text-sm font-medium transition-colors disabled:opacity-45";

type Look = keyof typeof LOOKS;
type Props = Omit<ComponentProps<"button">, "className"> & { look?: Look };

export function buttonClass(look: Look): string {
  return `${SHAPE} ${LOOKS[look]} px-3.5`;
}

export function Button({
  look = "plain",
  busy = false,
  disabled,
  children,
  ...rest
}: Props & { busy?: boolean }) {
  return (
    <button type="button" className={buttonClass(look)} disabled={disabled || busy} {...rest}>
      {busy && <Spinner />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  look = "quiet",
  ...rest
}: Props & { icon: LucideIcon; label: string }) {
  const className = `${SHAPE} ${LOOKS[look]} w-9`;
  return (
    <button type="button" aria-label={label} title={label} className={className} {...rest}>
      <Icon />
    </button>
  );
}

type LinkProps = { icon: LucideIcon; label: string; href: string };

export function IconLink({ icon: Icon, label, href }: LinkProps) {
  return (
    <a href={href} aria-label={label} title={label} className={`${SHAPE} ${LOOKS.quiet} w-9`}>
      <Icon />
    </a>
  );
}
