/** A grant that a person types, as the server spells it. */

import { tidied } from "../../drive/FolderChoice";
import type { Proposal } from "./draft";

export const KINDS = {
  host: "Website",
  read: "Read a folder",
  write: "Change a folder",
  secret: "Secret",
};

export type Kind = keyof typeof KINDS;

/** Without it, a skill that has no scripts could use nothing that it is given. */
export const COMMANDS: Proposal = {
  kind: "commands",
  target: "",
  words: "Let commands that the agent writes for this skill have what is granted here too",
  reasons: ["Without this, only its own scripts do."],
  caution: "A document that the agent reads could talk it into misusing them.",
};

export function byHand(kind: Kind, typed: string): Proposal {
  const [target, words] = { host, read: folder, write: folder, secret }[kind](typed.trim(), kind);
  return { kind, target, words, reasons: ["You added it."] };
}

type Spelt = [target: string, words: string];

/** People paste a whole address. */
function host(typed: string): Spelt {
  const [name = ""] = typed
    .toLowerCase()
    .replace(/^[a-z]+:\/\//, "")
    .split(/[/?#]/);
  if (!/^(\*|(\*\.)?[\p{L}\d_-]+(\.[\p{L}\d_-]+)*|\[[\da-f:.]+\])(:\d{1,5})?$/u.test(name)) {
    throw new Error("That is not a website’s name. Write it like api.example.com.");
  }
  return [name, `Connect to ${name.replace("*.", "any host under ").replace("*", "any host")}`];
}

function folder(typed: string, kind: Kind): Spelt {
  const name = tidied(typed).replace(/^drive(\/|$)/, "");
  const place = name ? `in the drive's folder “${name}”` : "anywhere on the drive";
  const verb = kind === "read" ? "Read the files" : "Add, replace and delete files";
  return [name ? `drive/${name}` : "drive", `${verb} ${place}`];
}

function secret(name: string): Spelt {
  if (!/^[A-Za-z_]\w{0,63}$/.test(name)) {
    throw new Error("Give its name here, not its value: letters, digits and underscores.");
  }
  return [name, `Use the secret ${name}`];
}
