import { LoaderCircle } from "lucide-react";

export function Spinner() {
  return <LoaderCircle className="motion-safe:animate-spin" />;
}

export function Waiting({ children }: { children: string }) {
  return (
    <p role="status" className="flex items-center gap-2.5 py-1.5 text-sm text-soft">
      <Spinner />
      {children}
    </p>
  );
}
