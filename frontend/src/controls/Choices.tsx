import { useId } from "react";

type Props<T extends string> = {
  label: string;
  names: Record<T, string>;
  chosen: T;
  onChoose: (value: T) => void;
};

/** One of a few, side by side. */
export function Choices<T extends string>({ label, names, chosen, onChoose }: Props<T>) {
  const group = useId();
  return (
    <fieldset aria-label={label} className="flex gap-1 rounded-xl bg-panel p-1">
      {(Object.keys(names) as T[]).map((value) => (
        <label
          key={value}
          className="relative flex-auto rounded-lg py-2 text-center text-sm font-medium text-soft outline-accent has-checked:bg-card has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={group}
            checked={chosen === value}
            onChange={() => onChoose(value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {names[value]}
        </label>
      ))}
    </fieldset>
  );
}
