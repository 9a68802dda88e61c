import type { LucideIcon } from "lucide-react";
import { useId } from "react";

type Card = { icon: LucideIcon; name: string; text?: string };

type Props<T extends string> = {
  label: string;
  cards: Record<T, Card>;
  chosen: T;
  onChoose: (value: T) => void;
};

/** One of a few, each with room to say what it means. */
export function Cards<T extends string>({ label, cards, chosen, onChoose }: Props<T>) {
  const group = useId();
  return (
    <fieldset>
      <legend className="pb-1.5 text-sm font-medium">{label}</legend>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(13rem,100%),1fr))] gap-2.5">
        {(Object.entries(cards) as [T, Card][]).map(([value, { icon: Icon, name, text }]) => (
          <label
            key={value}
            className="card relative flex gap-3 p-3.5 text-sm outline-offset-1 outline-accent hover:border-accent/60 has-checked:border-accent has-checked:bg-accent/6 has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={group}
              checked={chosen === value}
              onChange={() => onChoose(value)}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            <Icon className="mt-0.5 text-accent" />
            <span>
              <span className="block font-medium">{name}</span>{" "}
              {text && <span className="mt-0.5 block text-[0.8125rem]/5 text-soft">{text}</span>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
