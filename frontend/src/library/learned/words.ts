import { revealed } from "../files/hidden";
import type { Lesson } from "./queries";

type Words = { asking: string; consequence: string; keep: string; kept: string };

export function wordsFor({ effect }: Lesson): Words {
  const title = `“${revealed(effect.title)}”`;
  switch (effect.kind) {
    case "new":
      return {
        asking: `Learn the skill ${title}?`,
        consequence:
          "Once you keep it, Dabhand follows it whenever it fits. Its scripts get no internet, drive or secrets.",
        keep: "Keep it",
        kept: `Learned the skill ${title}`,
      };
    case "change":
      return {
        asking: `Change the learned skill ${title}?`,
        consequence: "Nothing changes until you keep it. The earlier version stays in its history.",
        keep: "Keep the change",
        kept: `Changed the skill ${title}`,
      };
    case "removal":
      return {
        asking: `Forget the learned skill ${title}?`,
        consequence: "It goes with its files and its history.",
        keep: "Forget it",
        kept: `Forgot the skill ${title}`,
      };
    case "draft":
      return {
        asking: `Save a draft of ${title}?`,
        consequence: "A draft is not used until someone publishes it.",
        keep: "Save the draft",
        kept: `Saved a draft of ${title}`,
      };
    case "context":
      return {
        asking: "Change what Dabhand remembers?",
        consequence: "Once you keep it, this holds in every conversation, for everyone here.",
        keep: "Keep it",
        kept: "Changed what Dabhand remembers",
      };
  }
}
