/** Reasons and quotes, cut to what fits. */

// A file's name is in quotes, and may hold a full stop: 'St. Albans.docx'.
const FIRST_SENTENCE = /^(?:(?<!\w)'.*?'(?!\w)|.)*?(?:\.(?= [A-Z'])|$)/s;
const AROUND = 36;

/** What is wrong, and then the rest. */
export function parted(reason: string): [lead: string, more: string] {
  const lead = reason.match(FIRST_SENTENCE)?.[0] ?? reason;
  return [lead, reason.slice(lead.length).trim()];
}

/** Of a long quote, the whole words round the value. */
export function wordsRound(quote: string, value: string): string {
  const at = Math.max(0, quote.indexOf(value));
  const [before, after] = [quote.slice(0, at), quote.slice(at + value.length)];
  return [
    before.length > AROUND ? `…${before.slice(-AROUND).replace(/^\S*\s/, "")}` : before,
    quote.slice(at, at + value.length),
    after.length > AROUND ? `${after.slice(0, AROUND).replace(/\s\S*$/, "")}…` : after,
  ].join("");
}
