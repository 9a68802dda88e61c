import { useState } from "react";
import { Button } from "../../controls/Button";
import { Dialog } from "../../controls/Dialog";
import { announce } from "../../shell/Notices";
import { Publish } from "../proof/Publish";
import type { Skill } from "../queries";
import { isDraft } from "./versions";

export function PublishButton({ skill, disabled }: { skill: Skill; disabled?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const digest = skill.imported?.digest;
  if (!digest || !isDraft(skill)) return null;
  return (
    <>
      <Button
        look={disabled ? "plain" : "primary"}
        disabled={disabled}
        title={disabled ? "Save it first" : undefined}
        onClick={() => setOpen(true)}
      >
        Publish…
      </Button>
      {isOpen && (
        <Dialog title={`Publish ${skill.title}`} onClose={() => setOpen(false)}>
          <Publish
            skill={skill.key}
            digest={digest}
            onPublished={() => {
              setOpen(false);
              announce(`${skill.title} is published.`);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
