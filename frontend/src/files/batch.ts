/** Deciding which of the files that a person picked to upload, and under what names. */

export type Picked = { path: string; file: File };

export function planBatch(picked: Picked[], mostMegabytes = 100) {
  const wanted = withDistinctPaths(picked.filter(({ path }) => !path.split("/").some(isClutter)));
  const fits = ({ file }: Picked) => file.size <= mostMegabytes * 1e6;
  return { accepted: wanted.filter(fits), tooLarge: wanted.filter((one) => !fits(one)) };
}

/** Office's lock files, and what Finder and Explorer leave in folders. */
export function isClutter(name: string): boolean {
  return /^(\.|~\$|~.*\.tmp$|(thumbs\.db|desktop\.ini|__macosx)$)/i.test(name);
}

/** An upload replaces any file of the same path, which must not happen within one batch. */
function withDistinctPaths(picked: Picked[]): Picked[] {
  const original = new Set(picked.map(({ path }) => path.normalize()));
  const given = new Set<string>();
  return picked.map(({ path, file }) => {
    const own = path.normalize();
    let free = own;
    for (let number = 2; given.has(free) || (free !== own && original.has(free)); number++) {
      free = own.replace(/(\.[^./]+)?$/, ` (${number})$&`);
    }
    given.add(free);
    return { path: free, file };
  });
}
