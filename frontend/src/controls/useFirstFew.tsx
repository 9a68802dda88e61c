import { useState } from "react";
import { Button } from "./Button";

/** A list of thousands is drawn a part at a time. */
export function useFirstFew<T>(all: T[], atFirst = 100) {
  const [most, setMost] = useState(atFirst);
  const hidden = all.length - most;
  const more = hidden > 0 && (
    <div className="grid p-1">
      <Button look="quiet" onClick={() => setMost(2 * most)}>
        Show more ({hidden.toLocaleString("en")} left)
      </Button>
    </div>
  );
  return { shown: all.slice(0, most), more };
}
