type Props = { choices: string[]; ticked: unknown[]; onTick: (ticked: string[]) => void };

/** Any number of a list's choices, which keep the list's order. */
export function Ticks({ choices, ticked, onTick }: Props) {
  const toggle = (choice: string) =>
    onTick(choices.filter((one) => ticked.includes(one) !== (one === choice)));
  return (
    <div className="flex flex-wrap gap-x-5">
      {choices.map((choice) => (
        <label key={choice} className="flex items-center gap-2 py-1.5 text-sm">
          <input
            type="checkbox"
            className="size-4 accent-accent"
            checked={ticked.includes(choice)}
            onChange={() => toggle(choice)}
          />
          {choice}
        </label>
      ))}
    </div>
  );
}
