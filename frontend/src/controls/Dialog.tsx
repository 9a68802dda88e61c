import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { IconButton } from "./Button";

type Props = { title: string; isWide?: boolean; onClose: () => void; children: ReactNode };

/** As a ref, it opens a dialog on arrival. Closing it on the way out hands the focus back. */
export function asModal(dialog: HTMLDialogElement) {
  dialog.showModal();
  return () => dialog.close();
}

export function Dialog({ title, isWide, onClose, children }: Props) {
  const heading = useId();
  return (
    <dialog
      ref={asModal}
      onCancel={onClose}
      aria-labelledby={heading}
      className={`card m-auto max-w-[calc(100vw-1.5rem)] text-ink shadow-2xl backdrop:bg-black/45 ${isWide ? "w-[60rem]" : "w-[34rem]"}`}
    >
      <header className="flex items-center justify-between py-3 pr-3 pl-5">
        <h2 id={heading} className="text-lg font-semibold">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="space-y-4 px-5 pb-5">{children}</div>
    </dialog>
  );
}
