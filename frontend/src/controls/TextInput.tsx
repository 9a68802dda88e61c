import type { ComponentProps } from "react";

type Props = Omit<ComponentProps<"input">, "className" | "onChange"> & {
  onText: (text: string) => void;
};

/** For names, addresses and keys, which a browser should neither correct nor fill in. */
export function TextInput({ onText, ...rest }: Props) {
  return (
    <input
      className="input read-only:bg-panel read-only:text-soft"
      autoComplete={rest.type === "password" ? "new-password" : "off"}
      autoCapitalize="off"
      spellCheck={false}
      onChange={(event) => onText(event.target.value)}
      {...rest}
    />
  );
}
