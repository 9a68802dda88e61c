import { memo, type ReactNode, useRef } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { AnswerFigure, FIGURE_LINK } from "../figures/AnswerFigure";
import { FileLink, LinkedPicture } from "../previews/Linked";
import { isFileLink, withSpacedLinks } from "../previews/links";
import { Citation } from "../search/Citation";
import { CopyButton } from "./CopyButton";

// A lone tilde means "about" far more often than it strikes something out.
const IN_A_FILE: Options["remarkPlugins"] = [[remarkGfm, { singleTilde: false }]];
// In a reply, a new line is meant: an address, or the end of a letter.
const IN_A_REPLY = [...IN_A_FILE, remarkBreaks];

/** Addresses arrive as they were written, and only these two elements use one. */
const ELEMENTS: Components = {
  // A document could talk a model into leaking its text through a remote image's address.
  img: ({ src = "", alt = "" }) => (isFileLink(src) ? <LinkedPicture src={src} alt={alt} /> : alt),
  a: Link,
  pre: CodeBlock,
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide one scrolls, by keyboard too.
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
};

type Props = { text: string; isFile?: boolean; elements?: Components };

export const Markdown = memo(function Markdown({ text, isFile, elements }: Props) {
  const plugins = isFile ? IN_A_FILE : IN_A_REPLY;
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={plugins}
        components={{ ...ELEMENTS, ...elements }}
        urlTransform={(url) => url}
      >
        {withSpacedLinks(text)}
      </ReactMarkdown>
    </div>
  );
});

function Link({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (href.startsWith("cite:")) return <Citation id={href.slice(5)}>{children}</Citation>;
  if (FIGURE_LINK.test(href)) return <AnswerFigure href={href}>{children}</AnswerFigure>;
  if (href.startsWith("#/library/wizard/")) return <a href={href}>{children}</a>;
  if (isFileLink(href)) return <FileLink href={href}>{children}</FileLink>;
  return <WebLink href={href}>{children}</WebLink>;
}

/** Any other kind of address is no link. */
export function WebLink({ href, children }: { href: string; children?: ReactNode }) {
  if (!/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function CodeBlock({ children }: { children?: ReactNode }) {
  const code = useRef<HTMLPreElement>(null);
  const content = () => ({ text: code.current?.textContent.replace(/\n$/, "") ?? "" });
  return (
    <div className="relative">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines scroll, by keyboard too. */}
      <pre ref={code} tabIndex={0}>
        {children}
      </pre>
      <div className="absolute top-2.5 right-2 flex rounded-lg bg-panel">
        <CopyButton content={content} label="Copy code" />
      </div>
    </div>
  );
}
