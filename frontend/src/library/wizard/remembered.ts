/** What the server does not have yet. It is kept in this browser, as an unsent message is. */

import { useState } from "react";
import { draftOf, keepDraft } from "../../conversations/composer/drafts";

export function recall<T>(key: string): T | undefined {
  const text = draftOf(`wizard:${key}`);
  return text ? JSON.parse(text) : undefined;
}

export function remember(key: string, value: unknown) {
  keepDraft(`wizard:${key}`, value === undefined ? "" : JSON.stringify(value));
}

export const forget = (key: string) => remember(key, undefined);

export function useRemembered<T>(key: string, atFirst: T) {
  const [value, setValue] = useState(() => recall<T>(key) ?? atFirst);
  function change(next: T | undefined) {
    remember(key, next);
    setValue(next ?? atFirst);
  }
  return [value, change] as const;
}
