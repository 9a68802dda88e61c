import type { Schemas } from "../../api/client";
import { pictureAddress } from "../queries";
import { Scroller } from "./Scroller";
import { damaged, type Viewing } from "./viewing";

export function PictureView(props: Viewing & { picture: Schemas["PicturePreview"] }) {
  const { picture, name, source, zoom, onFailure } = props;
  return (
    <Scroller className="flex p-4">
      <img
        src={pictureAddress(source, picture)}
        alt={name}
        onError={() => onFailure(damaged(name))}
        style={{ zoom, maxWidth: `${zoom * 100}%` }}
        className="m-auto bg-white shadow-sm"
      />
    </Scroller>
  );
}
