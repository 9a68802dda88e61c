import { BookOpen, CircleCheck, Plus } from "lucide-react";
import { buttonClass } from "../../../controls/Button";
import { Loaded } from "../../../controls/Loaded";
import { Header } from "../../../shell/Header";
import { links } from "../../../shell/route";
import { BackToLibrary, Column } from "../../layout";
import { useSkill } from "../../queries";
import { TryIt } from "../../skill/TryIt";
import { takeFocus } from "../steps/Sheet";
import type { Sitting } from "./sitting";

export function Published({ skillKey, sitting }: { skillKey: string; sitting: Sitting }) {
  const { title, should_start, report } = sitting.useState().blueprint;
  const request = should_start.find((one) => one.trim());
  return (
    <>
      <Header title={title}>
        <BackToLibrary />
      </Header>
      <Column>
        <div className="mx-auto max-w-xl space-y-5 pt-[8vh]">
          <CircleCheck className="box-content size-7 rounded-2xl bg-accent/10 p-3.5 text-accent" />
          <h2 ref={takeFocus} tabIndex={-1} className="text-2xl font-semibold outline-none">
            {title} is published
          </h2>
          {request && (
            <div className="space-y-2">
              <p className="text-soft">
                In any conversation, {report && "attach the files and "}ask in your own words:
              </p>
              <p className="w-fit rounded-2xl bg-panel px-4 py-2.5">{request}</p>
            </div>
          )}
          <Loaded query={useSkill(skillKey)}>{(skill) => <TryIt skill={skill} />}</Loaded>
          <p className="border-t pt-5 text-sm/6 text-soft">
            To change it later, open it in the wizard from its page. Its tests run before each new
            version is published, and you can always go back to an earlier one.
          </p>
          <div className="flex flex-wrap gap-2">
            <a href={links.skill(skillKey)} className={buttonClass("plain")}>
              <BookOpen /> See its page
            </a>
            <a href={links.wizard()} className={buttonClass("quiet")}>
              <Plus /> Make another
            </a>
          </div>
        </div>
      </Column>
    </>
  );
}
