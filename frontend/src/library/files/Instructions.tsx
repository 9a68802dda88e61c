import { useMemo } from "react";
import type { Components } from "react-markdown";
import { Button } from "../../controls/Button";
import { Markdown, WebLink } from "../../conversations/Markdown";
import type { Skill } from "../queries";
import { openFile } from "./FileDialog";
import { instructionsPath } from "./FileList";
import { revealed } from "./hidden";

// Markdown can take far more than linear time to parse.
const MOST_CHARACTERS = 20_000;

export function Instructions({ skill }: { skill: Skill }) {
  const { instructions } = skill;
  const elements = useMemo(() => elementsFor(skill), [skill]);
  const isCut = instructions.length > MOST_CHARACTERS;
  return (
    <>
      <div className="rounded-xl border bg-page p-4 [&>.markdown]:leading-6">
        {instructions.trim() ? (
          <Markdown
            text={revealed(instructions.slice(0, MOST_CHARACTERS))}
            isFile
            elements={elements}
          />
        ) : (
          <p className="text-soft">It has none but its description.</p>
        )}
      </div>
      <Button onClick={() => openFile({ skill, path: instructionsPath(skill) })}>
        {isCut ? "There is more. Read all of it" : "See it exactly as written"}
      </Button>
    </>
  );
}

/** No picture is fetched, and a link leads only to the web or to one of the skill's files. */
function elementsFor(skill: Skill): Components {
  return {
    img: ({ alt }) => <span className="text-soft">[Picture{alt && `: ${alt}`}]</span>,
    a({ href = "", children }) {
      const path = href.replace(/^\.\/|#.*/g, "");
      if (!skill.files.some((file) => file.path === path)) {
        return <WebLink href={href}>{children}</WebLink>;
      }
      return (
        <button type="button" onClick={() => openFile({ skill, path })} className="link">
          {children}
        </button>
      );
    },
  };
}
