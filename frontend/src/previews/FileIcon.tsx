import {
  File,
  FileArchive,
  FileImage,
  FileSpreadsheet,
  FileText,
  FileType,
  type LucideIcon,
  Mail,
  Presentation,
} from "lucide-react";

const ICONS: [RegExp, LucideIcon][] = [
  [/\.(docx?|docm|dotx|odt|rtf|md|markdown|txt|html?)$/i, FileText],
  [/\.(xls[xmb]?|ods|csv|tsv)$/i, FileSpreadsheet],
  [/\.(pptx?|pptm|potx|odp)$/i, Presentation],
  [/\.pdf$/i, FileType],
  [/\.(png|jpe?g|gif|webp|svg|bmp|tiff?|avif|heic)$/i, FileImage],
  [/\.(eml|msg)$/i, Mail],
  [/\.(zip|7z|rar|tar|gz)$/i, FileArchive],
];

export function isPicture(name: string): boolean {
  return /\.(png|jpe?g|gif|webp|svg)$/i.test(name);
}

export function FileIcon({ name, className }: { name: string; className?: string }) {
  const Icon = ICONS.find(([ending]) => ending.test(name))?.[1] ?? File;
  return <Icon className={className} />;
}
