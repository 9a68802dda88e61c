import { Button } from "../../../controls/Button";
import { Caution } from "../../../controls/Caution";
import { Choices } from "../../../controls/Choices";
import { Loaded } from "../../../controls/Loaded";
import { capitalised, counted } from "../../../wording";
import { SAMPLES } from "../steps/materials";
import type { Seeking } from "./Pointing";
import { Part } from "./parts";
import { type Reading, useReadings } from "./queries";
import type { PartProps, Value } from "./recipe";

type Seeker = { onSeek: (seeking: Seeking) => void };
type Props = PartProps & Seeker & { conversation: string };

const nameOf = ({ file }: Reading) => file.slice(SAMPLES.length);

/** What each value comes to in each sample. */
export function Readings({ conversation, recipe, onChange, onSeek }: Props) {
  const query = useReadings(conversation, recipe);
  const { values } = recipe;
  const isTwoWay = query.data?.samples.some((reading) =>
    Object.values(reading.values ?? {}).some((one) => one.is_two_way),
  );
  return (
    <Part id="readings" title="What it reads in each sample">
      <DateOrder recipe={recipe} onChange={onChange} isInDoubt={Boolean(isTwoWay)} />
      <Loaded query={query}>
        {({ samples, more }) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button.
          <div tabIndex={0} className="card overflow-x-auto" aria-busy={query.isFetching}>
            <table aria-label="What was read" className="w-full text-left text-sm wrap-normal">
              <thead>
                <tr className="align-bottom *:px-3.5 *:py-2.5 *:font-medium">
                  <th className="sticky left-0 bg-card">Sample</th>
                  {values.map(({ id, name, unit }) => (
                    <th key={id}>
                      {name || "No name"} {unit && <span className="text-soft">({unit})</span>}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {samples.map((reading) => (
                  <tr key={reading.file} className="border-t align-top *:px-3.5 *:py-2">
                    <th scope="row" className="sticky left-0 bg-card font-normal text-soft">
                      <p className="w-max max-w-24 wrap-anywhere sm:max-w-48">{nameOf(reading)}</p>
                    </th>
                    {reading.problem ? (
                      <td colSpan={values.length} className="text-caution">
                        {reading.problem}
                      </td>
                    ) : (
                      values.map((value) => (
                        <td key={value.id} className="*:w-max *:max-w-56">
                          <Read {...{ reading, value, onSeek }} isOld={query.isPlaceholderData} />
                        </td>
                      ))
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
            {more > 0 && (
              <p className="sticky left-0 border-t px-3.5 py-2 text-sm text-soft">
                and {counted(more, "more sample")}, which will be read when you try it
              </p>
            )}
          </div>
        )}
      </Loaded>
    </Part>
  );
}

type ReadProps = Seeker & { reading: Reading; value: Value; isOld: boolean };

function Read({ reading, value, isOld, onSeek }: ReadProps) {
  const { texts = [], count = 0, problem, is_two_way } = reading.values?.[value.id] ?? {};
  if (texts.length && !problem) {
    return (
      <div>
        {texts.join("; ")}
        {(value.is_column || count > 1) && (
          <p className="text-xs/5 text-soft">{counted(count, "row")} in all</p>
        )}
      </div>
    );
  }
  if (isOld) return <p className="text-soft">Reading…</p>;
  if (is_two_way) return <p className="text-caution">Day or month first?</p>;
  return (
    <p className={problem || value.required ? "text-caution" : "text-soft"}>
      {problem ? capitalised(problem) : "Not found."}{" "}
      <button
        type="button"
        className="link block"
        data-wanted={Boolean(problem) || value.required}
        aria-label={`Point at it: ${value.name} in ${nameOf(reading)}`}
        onClick={() => onSeek({ file: reading.file, value: value.id })}
      >
        Point at it
      </button>
    </p>
  );
}

function DateOrder({ recipe, onChange, isInDoubt }: PartProps & { isInDoubt: boolean }) {
  const choose = (month_first: boolean) => onChange({ ...recipe, month_first });
  if (recipe.month_first !== null) {
    return (
      <Choices
        label="Dates such as 03/04/2026"
        names={{ day: "03/04 is 3 April", month: "03/04 is 4 March" }}
        chosen={recipe.month_first ? "month" : "day"}
        onChoose={(first) => choose(first === "month")}
      />
    );
  }
  if (!isInDoubt) return null;
  return (
    <Caution>
      <p>In these files, which day would 03/04/2026 be?</p>
      <div className="flex gap-2">
        <Button onClick={() => choose(false)}>3 April</Button>
        <Button onClick={() => choose(true)}>4 March</Button>
      </div>
    </Caution>
  );
}
