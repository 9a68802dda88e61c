import type { Schemas } from "../api/client";

export type Sandbox = Schemas["SandboxState"];

const NAMES: Record<string, string> = {
  gvisor: "gVisor",
  docker: "Docker",
  podman: "Podman",
  bubblewrap: "Bubblewrap",
  kubernetes: "Kubernetes",
};

export function backendName(backend: string): string {
  return NAMES[backend] ?? backend;
}

export function readiness({ warm, pool }: Sandbox): string {
  return pool ? `${warm} of ${pool} ready` : "started when needed";
}
