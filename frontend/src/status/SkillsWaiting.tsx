import { ShieldQuestion } from "lucide-react";
import { links } from "../shell/route";
import { counted } from "../wording";
import { useStatus } from "./queries";

/** Skills in attached folders arrive by themselves, so nobody knows to look for them. */
export function SkillsWaitingLink() {
  const waiting = useStatus().data?.skills_waiting ?? [];
  if (!waiting[0]) return null;
  return (
    <a href={links.skill(waiting[0].key)} className="row text-soft">
      <ShieldQuestion className="text-caution" /> {counted(waiting.length, "skill")} to approve
    </a>
  );
}
