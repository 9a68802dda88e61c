import { ZoomIn, ZoomOut } from "lucide-react";
import { IconButton } from "../controls/Button";

const STEPS = [0.5, 0.75, 1, 1.5, 2, 3];

type Props = { zoom: number; onZoom: (zoom: number) => void };

/** It floats over a corner of the view. */
export function Zoom({ zoom, onZoom }: Props) {
  const step = (by: number) => () => onZoom(STEPS[STEPS.indexOf(zoom) + by] ?? zoom);
  return (
    <div className="card absolute right-4 bottom-1 z-10 flex rounded-xl">
      <IconButton icon={ZoomOut} label="Zoom out" onClick={step(-1)} />
      <IconButton icon={ZoomIn} label="Zoom in" onClick={step(1)} />
    </div>
  );
}
