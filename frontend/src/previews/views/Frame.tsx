import type { CSSProperties } from "react";

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'";

type Props = {
  title: string;
  css: string;
  style?: CSSProperties;
  onReady: (page: Document) => void;
};

/** An empty page for a document's own markup. Nothing in it can run, fetch, or restyle the app. */
export function Frame({ title, css, style, onReady }: Props) {
  return (
    <iframe
      title={title}
      sandbox="allow-same-origin allow-popups allow-popups-to-escape-sandbox"
      srcDoc={`<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${css}</style>`}
      style={style}
      className="size-full origin-top-left scheme-light"
      onLoad={({ currentTarget: frame }) => {
        const page = frame.contentDocument;
        // Keys do not leave a frame by themselves, and Escape is for what holds it.
        page?.addEventListener("keydown", ({ key }) => {
          if (key === "Escape")
            frame.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        });
        if (page) onReady(page);
      }}
    />
  );
}
