import { readFileSync } from "node:fs";
import { Chat } from "@acme/chat/client";

new Chat(process.env.CHAT_TOKEN).send(readFileSync("drive/Notes/today.txt", "utf8"));
const { id } = await (await fetch("https://hooks.acme.example/")).json();
await fetch(`https://next.acme.example/${id}`);
