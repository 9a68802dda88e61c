import { Info } from "lucide-react";
import { Waiting } from "../controls/Spinner";
import type { Noted } from "./events";

export function Note({ text, passing }: Noted) {
  if (!text) return null;
  if (passing) return <Waiting>{text}</Waiting>;
  return (
    <p className="flex gap-2 text-sm/6 text-soft">
      <Info className="mt-1" />
      {text}
    </p>
  );
}
