import { useMutation } from "@tanstack/react-query";
import { api, body } from "../../../api/client";
import { Failure } from "../../../controls/Failure";
import { refreshFiles } from "../../../files/queries";
import { useSkill } from "../../queries";

type Props = { chat: string; skill: string; version: number };

/** Only when asked for, since they would be counted together with a person's own files. */
export function OwnSamples({ chat, skill, version }: Props) {
  const { name = "", files = [] } = useSkill(skill, version).data ?? {};
  const params = { path: { id: chat, skill: name } };
  const attaching = useMutation({
    mutationFn: () => body(api.POST("/api/conversations/{id}/samples/{skill}", { params })),
    onSuccess: () => refreshFiles(chat),
  });
  if (!files.some(({ path }) => path === "examples/sample.json")) return null;
  return (
    <div role="status" className="text-sm text-soft">
      {attaching.data ? (
        `The samples are attached. They suit “${attaching.data.request}”.`
      ) : (
        <>
          No files at hand?{" "}
          <button type="button" className="link" onClick={() => attaching.mutate()}>
            Use the samples that came with it
          </button>
        </>
      )}
      <Failure of={attaching.error} />
    </div>
  );
}
