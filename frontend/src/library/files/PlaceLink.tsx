import { openFile, type Place } from "./FileDialog";
import { revealed } from "./hidden";

/** A file and line, which opens there. */
export function PlaceLink(place: Place) {
  const { skill, path, line } = place;
  const words = `${revealed(path)}${line ? `, line ${line}` : ""}`;
  if (!skill.files.some((file) => file.path === path)) return words;
  return (
    <button type="button" onClick={() => openFile(place)} className="link">
      {words}
    </button>
  );
}
