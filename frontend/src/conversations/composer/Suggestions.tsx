import { ComposerPrimitive, type DirectiveFormatter } from "@assistant-ui/react";
import { BookOpen, Folder } from "lucide-react";
import { type ComponentProps, useMemo } from "react";
import { FileIcon } from "../../previews/FileIcon";
import { matcherOf, type Offer, started } from "./offers";

const AS_PLAIN_TEXT: DirectiveFormatter = {
  serialize: (offer: Offer) => offer.written,
  parse: (text) => [{ kind: "text", text }],
};

type Props = { char: string; start: RegExp; label: string; offers: Offer[]; opensUp: boolean };

/** The list that opens when `char` is typed. The focus stays in the composer. */
export function Suggestions({ char, start, label, offers, opensUp }: Props) {
  const matching = useMemo(() => matcherOf(offers), [offers]);
  const source = useMemo(
    () => ({
      adapter: {
        categories: () => [],
        categoryItems: () => [],
        search: (query: string) => matching(query),
      },
      // An empty list must not count as open, or it would swallow Enter.
      matcher(text: string, _: string, caret: number) {
        const match = started(start, text, caret);
        return match && matching(match.query).length ? match : null;
      },
    }),
    [matching, start],
  );
  return (
    <ComposerPrimitive.TriggerPopover
      char={char}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
      className={`card absolute inset-x-0 z-10 hidden group-focus-within/box:block max-h-[min(18rem,35dvh)] overflow-y-auto p-1 shadow-lg ${opensUp ? "bottom-full mb-2" : "top-full mt-2"}`}
      {...source}
    >
      <ComposerPrimitive.TriggerPopover.Directive
        formatter={AS_PLAIN_TEXT}
        onInserted={keepCaret}
      />
      <ComposerPrimitive.TriggerPopoverItems aria-label={label}>
        {(items) =>
          items.map((item, index) => (
            <ComposerPrimitive.TriggerPopoverItem key={item.id} item={item} index={index} asChild>
              <Option offer={item as Offer} />
            </ComposerPrimitive.TriggerPopoverItem>
          ))
        }
      </ComposerPrimitive.TriggerPopoverItems>
    </ComposerPrimitive.TriggerPopover>
  );
}

function Option({ offer, ...rest }: ComponentProps<"button"> & { offer: Offer }) {
  return (
    <button
      {...rest}
      ref={rest["aria-selected"] ? bringIntoView : undefined}
      className="row min-h-10 aria-selected:bg-ink/8"
    >
      {offer.type === "skill" && <BookOpen className="text-accent" />}
      {offer.type === "folder" && <Folder className="text-accent" />}
      {offer.type === "file" && <FileIcon name={offer.label} className="text-accent" />}
      <span className="truncate">
        {offer.label} {offer.hint && <span className="text-soft italic">{offer.hint} </span>}
        <span className="ml-1.5 text-soft">{offer.description}</span>
      </span>
    </button>
  );
}

function bringIntoView(option: HTMLElement | null) {
  option?.scrollIntoView({ block: "nearest" });
}

/** The new text is about to be drawn, which would send the caret to its end. */
function keepCaret() {
  const box = document.activeElement;
  if (!(box instanceof HTMLTextAreaElement)) return;
  const rest = box.value.slice(box.selectionEnd).replace(/^ /, "").length;
  if (!rest) return;
  requestAnimationFrame(() =>
    box.setSelectionRange(box.value.length - rest, box.value.length - rest),
  );
}
