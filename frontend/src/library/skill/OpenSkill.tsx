import { buttonClass } from "../../controls/Button";
import { links } from "../../shell/route";
import { useSkill } from "../queries";
import { published } from "./versions";

/** It leads to the version in use, since a newer draft's page has no form. */
export function OpenSkill({ name }: { name: string }) {
  const { data, isPending } = useSkill(name);
  const inUse = data && published(data);
  if (isPending) return null;
  return (
    <a href={links.skill(name, inUse?.number)} className={buttonClass("primary")}>
      Open the skill
    </a>
  );
}
