import { memo } from "react";
import { Bullets } from "../../controls/Bullets";
import { Choices } from "../../controls/Choices";
import { Disclosure } from "../../controls/Disclosure";
import { TextInput } from "../../controls/TextInput";
import { folderOf } from "../../files/paths";
import { counted, fileSize } from "../../wording";
import { changeRows } from "./flow";
import type { OnConflict, Row } from "./picks";

const CHOICES: Record<OnConflict, string> = {
  replace: "New version",
  rename: "Rename",
  skip: "Skip",
};

type Props = { row: Row; isAlone: boolean };

export const OfferedRow = memo(function OfferedRow({ row, isAlone }: Props) {
  const { path, name, description, files, size, plugin, warnings } = row.skill;
  const { clash } = row;
  const change = (to: Partial<Row>) => changeRows((one) => (one === row ? { ...row, ...to } : one));
  const folder = folderOf(folderOf(path));
  const place = plugin ? `from the plugin ${plugin}` : folder && `in ${folder}`;
  const facts = [counted(files, "file"), fileSize(size), place];
  return (
    <li aria-label={name} className="px-4 py-3 text-sm">
      <label className="flex cursor-pointer gap-3">
        <input
          type="checkbox"
          aria-label={name}
          checked={row.isTicked}
          onChange={({ target }) => change({ isTicked: target.checked })}
          className="mt-0.5 size-4 shrink-0"
        />
        <span className="min-w-0 space-y-1">
          <span className="block font-medium">{name}</span>
          <span className={`text-soft ${isAlone ? "line-clamp-6" : "line-clamp-2"}`}>
            {description}
          </span>
          <span className="block text-xs text-soft">{facts.filter(Boolean).join(" · ")}</span>
        </span>
      </label>
      <div className="pl-7">
        {warnings.length > 0 && (
          <Disclosure
            summary={<span className="text-xs">{counted(warnings.length, "repair")}</span>}
          >
            <Bullets of={warnings} />
          </Disclosure>
        )}
        {clash && row.isTicked && row.onConflict && (
          <div className="mt-2 space-y-2 pb-1">
            <p className="text-caution">
              {clash.message}{" "}
              {clash.taken_by === "bundled" &&
                row.onConflict === "replace" &&
                "Once approved, this one takes its place."}
            </p>
            <div className="grid gap-2 sm:grid-cols-2">
              <Choices<string>
                label={`What to do with ${name}`}
                names={Object.fromEntries(clash.choices.map((one) => [one, CHOICES[one]]))}
                chosen={row.onConflict}
                onChoose={(choice) => change({ onConflict: choice as OnConflict })}
              />
              {row.onConflict === "rename" && (
                <TextInput
                  aria-label={`New name for ${name}`}
                  placeholder={clash.free_name}
                  maxLength={64}
                  value={row.name}
                  onText={(typed) => change({ name: typed })}
                />
              )}
            </div>
          </div>
        )}
      </div>
    </li>
  );
});
