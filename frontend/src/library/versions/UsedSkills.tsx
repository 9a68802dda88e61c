import { useQuery } from "@tanstack/react-query";
import { about, api, body, type Schemas } from "../../api/client";
import { links } from "../../shell/route";

/** The version of each skill that a run used. */
export function UsedSkills({ run }: { run: string }) {
  const { data } = useQuery({
    queryKey: ["used skills", run],
    queryFn: () => body(api.GET("/api/runs/{id}/skills", about(run))),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return data?.map((used) => (
    <span key={used.digest} className="ml-2 text-xs text-soft">
      Used{" "}
      {used.key ? (
        <a
          href={links.skill(used.key, used.number ?? undefined)}
          className="underline underline-offset-2"
        >
          {inWords(used)}
        </a>
      ) : (
        inWords(used)
      )}
    </span>
  ));
}

function inWords({ title, number, version }: Schemas["UsedSkill"]): string {
  return number ? `${title}, version ${number}` : [title, version].filter(Boolean).join(" ");
}
