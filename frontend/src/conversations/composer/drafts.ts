/** What was typed and not yet sent. It is kept in this browser, for each conversation. */

const keyOf = (conversation = "new") => `draft:${conversation}`;

export function draftOf(conversation?: string): string {
  try {
    return localStorage.getItem(keyOf(conversation)) ?? "";
  } catch {
    return "";
  }
}

export function keepDraft(conversation: string | undefined, text: string) {
  try {
    if (text) localStorage.setItem(keyOf(conversation), text);
    else localStorage.removeItem(keyOf(conversation));
  } catch {
    // Storage that is full or turned off must not stop the typing.
  }
}
