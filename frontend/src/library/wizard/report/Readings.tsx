import { Caution } from "../../../controls/Caution";
import { Choices } from "../../../controls/Choices";
import { Loaded } from "../../../controls/Loaded";
import { capitalised, counted } from "../../../wording";
import { SAMPLES } from "../steps/materials";
import type { Seeking } from "./Pointing";
import { Part } from "./parts";
import { type Reading, useReadings } from "./queries";
import type { PartProps, Value } from "./recipe";

type Props = PartProps & { conversation: string; onSeek: (seeking: Seeking) => void };

const ORDERS = { false: "The day is first", true: "The month is first" };

/** What each value comes to in each sample. */
export function Readings({ conversation, recipe, onChange, onSeek }: Props) {
  const query = useReadings(conversation, recipe);
  const nameOf = ({ file }: Reading) => file.slice(SAMPLES.length);

  function cell(reading: Reading, value: Value) {
    const found = reading.values[value.id];
    if (found?.texts.length && !found.problem) {
      const rows = value.is_column || found.count > 1 ? ` (${counted(found.count, "row")})` : "";
      return (
        <>
          {found.texts.join("; ")}
          <span className="whitespace-nowrap text-soft">{rows}</span>
        </>
      );
    }
    if (query.isPlaceholderData) return <span className="text-soft">Reading…</span>;
    return (
      <>
        <span className={found || value.required ? "text-caution" : "text-soft"}>
          {found?.problem ? capitalised(found.problem) : "Not found."}
        </span>{" "}
        <button
          type="button"
          className="link"
          aria-label={`Point at it: ${value.name} in ${nameOf(reading)}`}
          onClick={() => onSeek({ file: reading.file, value: value.id })}
        >
          Point at it
        </button>
      </>
    );
  }

  const isTwoWay = query.data?.samples.some(({ values }) =>
    Object.values(values).some((one) => one.is_two_way),
  );
  const order = (
    <Choices
      label="Dates such as 03/04/2026"
      names={ORDERS}
      chosen={String(recipe.month_first) as keyof typeof ORDERS}
      onChoose={(first) => onChange({ ...recipe, month_first: first === "true" })}
    />
  );
  return (
    <Part title="What it reads in each sample">
      <Loaded query={query}>
        {({ samples, more }) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button.
          <div tabIndex={0} className="card overflow-x-auto" aria-busy={query.isFetching}>
            <table aria-label="What was read" className="w-full text-left text-sm wrap-normal">
              <thead>
                <tr>
                  {["Sample", ...recipe.values.map(({ name }) => name || "No name")].map(
                    (name, at) => (
                      <th
                        key={recipe.values[at - 1]?.id ?? ""}
                        className="px-3.5 py-2.5 font-medium"
                      >
                        {name}
                      </th>
                    ),
                  )}
                </tr>
              </thead>
              <tbody>
                {samples.map((reading) => (
                  <tr key={reading.file} className="border-t align-top *:px-3.5 *:py-2">
                    <th scope="row" className="font-normal text-soft">
                      {nameOf(reading)}
                    </th>
                    {reading.problem ? (
                      <td colSpan={recipe.values.length} className="text-caution">
                        {reading.problem}
                      </td>
                    ) : (
                      recipe.values.map((value) => <td key={value.id}>{cell(reading, value)}</td>)
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
            {more > 0 && (
              <p className="border-t px-3.5 py-2 text-sm text-soft">
                and {counted(more, "more sample")}, which will be read when you try it
              </p>
            )}
          </div>
        )}
      </Loaded>
      {isTwoWay ? (
        <Caution>
          <p>How are dates such as 03/04/2026 written in these files?</p>
          {order}
        </Caution>
      ) : (
        recipe.month_first !== null && order
      )}
    </Part>
  );
}
