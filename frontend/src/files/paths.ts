export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const joined = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export const isWithin = (path: string, folder: string) =>
  !folder || path === folder || path.startsWith(`${folder}/`);

export const encodedPath = (path: string) => path.split("/").map(encodeURIComponent).join("/");

/** As a person sorts names: "week 9" before "week 10". */
export const byName = new Intl.Collator("en", { numeric: true }).compare;
