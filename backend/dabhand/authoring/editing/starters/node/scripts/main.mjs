// It gets the arguments in SKILL.md, and runs among the conversation's files.
import { readFileSync } from "node:fs";

const { text } = JSON.parse(readFileSync(0, "utf8"));
const words = text.split(/\s+/).filter(Boolean);

// One JSON object is the result. `did` is the step as the user reads it.
console.log(JSON.stringify({ words: words.length, did: "Counted the words" }));
