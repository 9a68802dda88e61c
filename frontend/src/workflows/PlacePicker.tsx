import { useDrive } from "../drive/queries";
import { foldersOf, type Listed } from "../files/entries";
import { useAttached } from "../files/queries";
import { useRoute } from "../shell/route";
import type { ControlProps } from "./Question";

type Props = ControlProps & { kind: "folder" | "file"; usual?: string | null };

/** A folder or a file, from this conversation or from the drive. */
export function PlacePicker({ kind, usual, onChange, ...control }: Props) {
  const attached = useAttached(useRoute().conversation).data;
  const drive = useDrive().data;
  const onDrive = drive?.files.map(({ path }) => ({ path: `drive/${path}` })) ?? [];

  const placesOf = (files: Listed[]) =>
    kind === "folder" ? foldersOf(files) : files.map(({ path }) => path);
  const groups = { Attached: placesOf(attached ?? []), Drive: placesOf(onDrive) };
  const isListed = ["", ...groups.Attached, ...groups.Drive].includes(control.value);
  const hasFallback = kind === "folder" && !control.required;
  return (
    <select {...control} className="input" onChange={(event) => onChange(event.target.value)}>
      <option value="">
        {hasFallback ? fallback(attached, usual, drive?.last_folder) : `Choose a ${kind}`}
      </option>
      {!isListed && <option>{control.value}</option>}
      {Object.entries(groups).map(
        ([label, places]) =>
          places.length > 0 && (
            <optgroup key={label} label={label}>
              {places.map((place) => (
                <option key={place} value={place}>
                  {place}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}

/** What the server will read if no folder is chosen. */
function fallback(attached?: Listed[], usual?: string | null, lastFolder?: string | null): string {
  if (attached?.length)
    return attached.length === 1 ? "The attached file" : `The ${attached.length} attached files`;
  if (usual) return attached ? `Its usual folder: ${usual}` : `The attached files, else ${usual}`;
  if (!attached || lastFolder === undefined) return "The attached files, else the folder last used";
  return lastFolder ? `The folder last used: ${lastFolder}` : "None yet: attach the files first";
}
