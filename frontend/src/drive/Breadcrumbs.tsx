import { ChevronRight } from "lucide-react";
import { nameOf } from "../files/paths";
import { useDropTarget } from "./dragging";
import { folderLink } from "./place";

export function Breadcrumbs({ folder }: { folder: string }) {
  const names = folder ? folder.split("/") : [];
  const paths = ["", ...names.map((_, depth) => names.slice(0, depth + 1).join("/"))];
  return (
    <nav aria-label="Where you are" className="-ml-2 min-w-0">
      <ol className="flex flex-wrap items-center">
        {paths.map((path) => (
          <Crumb key={path} path={path} isHere={path === folder} />
        ))}
      </ol>
    </nav>
  );
}

function Crumb({ path, isHere }: { path: string; isHere: boolean }) {
  return (
    <li className="flex min-w-0 items-center">
      {path && <ChevronRight className="text-soft" />}
      <a
        href={folderLink(path)}
        aria-current={isHere && "location"}
        draggable={false}
        className="truncate rounded-lg px-2 py-1.5 text-lg text-soft hover:bg-ink/5 aria-[current=location]:font-semibold aria-[current=location]:text-ink data-over:bg-accent/15"
        {...useDropTarget(path)}
      >
        {nameOf(path) || "All files"}
      </a>
    </li>
  );
}
