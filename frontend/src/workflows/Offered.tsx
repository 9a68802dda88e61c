type Props = {
  question: string;
  offered: string[];
  /** One on each line, as any list is. */
  value: string;
  onChange: (value: string) => void;
};

/** Any number of a list's choices. */
export function Offered({ question, offered, value, onChange }: Props) {
  const ticked = value.split("\n");
  const toggle = (choice: string) =>
    onChange(offered.filter((one) => ticked.includes(one) !== (one === choice)).join("\n"));
  return (
    <fieldset className="space-y-1.5">
      <legend className="text-sm font-medium">{question}</legend>
      <div className="flex flex-wrap gap-x-5">
        {offered.map((choice) => (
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
    </fieldset>
  );
}
