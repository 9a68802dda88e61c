import { CornerLeftUp, Folder } from "lucide-react";
import { useRef } from "react";
import { Field } from "../controls/Field";
import { TextInput } from "../controls/TextInput";
import { byName, folderOf, isWithin, nameOf } from "../files/paths";
import { isReadOnly } from "./items";
import { useDrive } from "./queries";

type Props = { folder: string; onChange: (folder: string) => void; except?: string[] };

const MOST_SHOWN = 200;

/** A folder of the drive, typed or found by going down from the top. */
export function FolderChoice({ folder, onChange, except = [] }: Props) {
  const drive = useDrive().data;
  const list = useRef<HTMLUListElement>(null);
  const chosen = tidied(folder);
  const isKnown = !chosen || drive?.folders.includes(chosen);
  const above = isKnown ? chosen : folderOf(chosen);
  const below = (drive?.folders ?? [])
    .filter((path) => folderOf(path) === above && startsAlike(path, chosen))
    .filter((path) => drive && !isReadOnly(drive, path) && !except.some((p) => isWithin(path, p)))
    .sort(byName);

  function go(path: string) {
    onChange(path);
    list.current?.focus(); // The button that had the focus is about to go.
  }

  return (
    <>
      <Field label="Folder" hint={isKnown ? undefined : "This folder will be made."}>
        {(labelled) => (
          <TextInput
            {...labelled}
            placeholder="The top of the drive"
            value={folder}
            onText={onChange}
          />
        )}
      </Field>
      <ul
        ref={list}
        tabIndex={-1}
        aria-label="Go to"
        className="h-44 overflow-y-auto rounded-xl border p-1 outline-none"
      >
        {above && (
          <li>
            <button type="button" className="row text-soft" onClick={() => go(folderOf(above))}>
              <CornerLeftUp /> Up to {nameOf(folderOf(above)) || "the top"}
            </button>
          </li>
        )}
        {below.slice(0, MOST_SHOWN).map((path) => (
          <li key={path}>
            <button type="button" className="row" onClick={() => go(path)}>
              <Folder className="text-accent" /> {nameOf(path)}
            </button>
          </li>
        ))}
        {!below.length && <li className="px-2.5 py-2 text-sm text-soft">No folders here.</li>}
        {below.length > MOST_SHOWN && (
          <li className="px-2.5 py-2 text-sm text-soft">There are more. Type to find one.</li>
        )}
      </ul>
    </>
  );
}

/** As the drive spells what was typed. */
export function tidied(folder: string): string {
  const names = folder.normalize().split(/[/\\]/);
  return names
    .map((name) => name.trim())
    .filter(Boolean)
    .join("/");
}

const startsAlike = (path: string, typed: string) =>
  path.toLowerCase().startsWith(typed.toLowerCase());
