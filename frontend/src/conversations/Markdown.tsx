import { memo } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";

// A lone tilde means "about" far more often than it strikes something out.
const PLUGINS: Options["remarkPlugins"] = [[remarkGfm, { singleTilde: false }]];

const ELEMENTS: Components = {
  // A document could talk a model into leaking its text through an image's address.
  img: ({ alt }) => alt,
  // Models invent links to the files that they made. Those lead nowhere, so they stay words.
  a: ({ href = "", children }) =>
    /^(https?|mailto):/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
};

export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={ELEMENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
