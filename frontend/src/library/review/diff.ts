type Line = { at: number; sign: string; number?: number; text: string };

/** A unified diff, with the newer file's line numbers in place of its @@ marks. */
export function numbered(diff: string[]): Line[] {
  let next = 1;
  return diff.flatMap((line, at): Line | [] => {
    const start = line.match(/^@@ \S+ \+(\d+)/)?.[1];
    if (start) {
      next = Number(start);
      return at ? { at, sign: "", text: "⋯" } : [];
    }
    const sign = line.charAt(0);
    return { at, sign, number: "+ ".includes(sign) ? next++ : undefined, text: line.slice(1) };
  });
}
