import { ArrowLeft } from "lucide-react";
import { buttonClass } from "../../controls/Button";
import { links } from "../../shell/route";

export function BackToRuns() {
  return (
    <a href={links.runs} className={buttonClass("quiet")}>
      <ArrowLeft /> All runs
    </a>
  );
}
