import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Tag } from "lucide-react";
import type { Schemas } from "../api/client";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { When } from "../controls/When";
import { capitalised } from "../wording";
import { undo } from "./queries";

type Props = { decisions: Schemas["DecisionMade"][]; isDated?: boolean };

export function DecisionList({ decisions, isDated }: Props) {
  const undoing = useMutation({ mutationFn: undo });
  if (!decisions.length) return null;
  return (
    <>
      <ul aria-label="Decided">
        {decisions.map(({ id, words, is_label, can_undo, at }) => (
          <li key={id} className="flex items-center gap-2.5 py-1 text-sm">
            {is_label ? <Tag className="text-accent" /> : <CircleCheck className="text-accent" />}
            <p className="flex-1">
              {briefly(words)}
              {isDated && (
                <span className="block text-xs text-soft">
                  <When at={at} />
                </span>
              )}
            </p>
            {can_undo && (
              <Button
                look="quiet"
                aria-label={`Undo: ${briefly(words)}`}
                disabled={undoing.isPending}
                onClick={() => undoing.mutate(id)}
              >
                Undo
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Failure of={undoing.error} />
    </>
  );
}

const briefly = (words: string) => capitalised(words.replace(/^A person /, ""));
