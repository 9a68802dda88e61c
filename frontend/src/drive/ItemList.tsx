import { useMemo, useState } from "react";
import { TextInput } from "../controls/TextInput";
import { useFirstFew } from "../controls/useFirstFew";
import { ItemRow } from "./ItemRow";
import { type Item, isReadOnly, type Listing, type Order, sorted } from "./items";
import { SelectionActions, Sorting } from "./ListHeading";
import { useSelection } from "./useSelection";

const FEW_ENOUGH_TO_SCAN = 30;

export function ItemList({ drive, items }: { drive: Listing; items: Item[] }) {
  const [order, setOrder] = useState<Order>({ by: "name", isReversed: false });
  const [filter, setFilter] = useState("");
  const matching = useMemo(() => {
    const words = filter.trim().normalize().toLowerCase();
    return sorted(items, order).filter(({ name }) => name.toLowerCase().includes(words));
  }, [items, order, filter]);
  const { selected, has, toggle, selectAll, clear } = useSelection(matching.map((i) => i.path));
  const { shown, more } = useFirstFew(matching);
  const isFixed = matching.some(
    ({ path, attachment }) => has(path) && (attachment || isReadOnly(drive, path)),
  );
  return (
    <div className="card p-1.5">
      {(items.length > FEW_ENOUGH_TO_SCAN || filter) && (
        <div className="p-1.5">
          <TextInput
            type="search"
            aria-label="Filter by name"
            placeholder={`Filter these ${items.length.toLocaleString("en")} by name`}
            value={filter}
            onText={setFilter}
          />
        </div>
      )}
      <div className="sticky top-0 z-10 mb-1 flex items-center border-b bg-card">
        <label className="grid size-10 shrink-0 place-content-center">
          <input
            type="checkbox"
            aria-label="Select all"
            className="size-4"
            checked={selected.length > 0}
            ref={(box) => {
              if (box) box.indeterminate = selected.length > 0 && selected.length < matching.length;
            }}
            onChange={selected.length ? clear : selectAll}
          />
        </label>
        {selected.length ? (
          <SelectionActions paths={selected} isFixed={isFixed} />
        ) : (
          <Sorting order={order} onOrder={setOrder} />
        )}
      </div>
      <ul aria-label="Files and folders">
        {shown.map((item) => (
          <ItemRow
            key={item.path}
            item={item}
            isReadOnly={isReadOnly(drive, item.path)}
            isSelected={has(item.path)}
            onSelect={(isRange) => toggle(item.path, isRange)}
            dragged={() => (has(item.path) ? selected : [item.path])}
          />
        ))}
      </ul>
      {!matching.length && <p className="p-3 text-sm text-soft">No name here has “{filter}”.</p>}
      {more}
    </div>
  );
}
