import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Loaded } from "../../../controls/Loaded";
import { Waiting } from "../../../controls/Spinner";
import { useModel } from "../../../model/queries";
import { Header } from "../../../shell/Header";
import { BackToLibrary, Column } from "../../layout";
import { type Draft, fetchDraft } from "../queries";
import { Frame } from "./Frame";
import { Published } from "./Published";
import { sittingOn } from "./sitting";

export function DraftView({ id }: { id: string }) {
  const draft = useQuery({
    queryKey: ["wizard", "draft", id],
    queryFn: () => fetchDraft(id),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  // Whether there is a model decides which step comes first.
  const { isPending } = useModel();
  if (draft.data && !isPending) return <Open draft={draft.data} />;
  return (
    <>
      <Header title="Make a skill">
        <BackToLibrary />
      </Header>
      <Column>
        <Loaded query={draft}>{() => <Waiting>Loading…</Waiting>}</Loaded>
      </Column>
    </>
  );
}

function Open({ draft }: { draft: Draft }) {
  const [sitting] = useState(() => sittingOn(draft));
  const [published, setPublished] = useState<string>();
  useEffect(() => {
    const save = () => void sitting.save();
    save();
    document.addEventListener("visibilitychange", save);
    return () => {
      document.removeEventListener("visibilitychange", save);
      save();
    };
  }, [sitting]);
  if (published) return <Published skillKey={published} sitting={sitting} />;
  return (
    <Frame
      sitting={sitting}
      onPublished={(key) => {
        sitting.moveTo("");
        setPublished(key);
      }}
    />
  );
}
