/** Links to files, as models write them. */

const SANDBOX = /^(sandbox|file|attachment|computer):/i;
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/|#|$)/i;
const CODE = /(```[\s\S]*?(?:```|$)|~~~[\s\S]*?(?:~~~|$)|`[^`\n]*`)/;
const DESTINATION = /\]\(((?:[^()<>"\n]|\([^()<>\n]*\)){1,1000}\.\w{1,8})\)/g;

export function isFileLink(href: string): boolean {
  return SANDBOX.test(href) || !ELSEWHERE.test(href);
}

/** Markdown takes `[x](my report.docx)` for a link only if the path is in angle brackets. */
export function withSpacedLinks(markdown: string): string {
  const mend = (whole: string, path: string) =>
    path.includes(" ") && isFileLink(path) ? `](<${path.trim()}>)` : whole;
  return markdown
    .split(CODE)
    .map((part, index) => (index % 2 ? part : part.replace(DESTINATION, mend)))
    .join("");
}
