import type { Schemas } from "../../api/client";
import { highlightBox } from "../highlight";
import { numberIn } from "../passage";
import { pictureAddress } from "../queries";
import { Scroller } from "./Scroller";
import { damaged, type Viewing } from "./viewing";

export function PictureView(props: Viewing & { picture: Schemas["PicturePreview"] }) {
  const { picture, name, source, passage, zoom, onMissed, onFailure } = props;
  function mark(frame: HTMLElement) {
    // Only the first page of a TIFF is shown.
    const box = (numberIn(passage?.place, "page") ?? 1) === 1 && passage?.pin?.box;
    if (box) highlightBox(frame, box);
    else if (passage) onMissed(true);
  }
  return (
    <Scroller className="flex p-4">
      <div style={{ zoom, maxWidth: `${zoom * 100}%` }} className="relative m-auto shrink-0">
        <img
          src={pictureAddress(source, picture)}
          alt={name}
          onLoad={({ currentTarget }) => mark(currentTarget.parentElement as HTMLElement)}
          onError={() => onFailure(damaged(name))}
          className="bg-white shadow-sm"
        />
      </div>
    </Scroller>
  );
}
