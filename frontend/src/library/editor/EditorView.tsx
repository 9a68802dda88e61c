import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Loaded } from "../../controls/Loaded";
import { Waiting } from "../../controls/Spinner";
import { Header } from "../../shell/Header";
import { BackToLibrary, Column } from "../layout";
import { useSkill } from "../queries";
import { Editor } from "./Editor";
import { keptWork } from "./keeping";
import { type WorkStore, workOn } from "./work";

export default function EditorView({ skillKey }: { skillKey: string }) {
  const latest = useSkill(skillKey);
  const [store, setStore] = useState<WorkStore>();
  const kept = useQuery({
    queryKey: ["unsaved skill", skillKey],
    queryFn: () => keptWork(skillKey),
    enabled: !store,
    staleTime: 0,
  });
  if (store) return <Editor store={store} skillKey={skillKey} latest={latest.data} />;

  // Unsaved work opens even if its skill has gone.
  const base = kept.data?.base ?? latest.data;
  if (base && kept.isFetchedAfterMount) setStore(workOn(base, kept.data ?? null));
  return (
    <>
      <Header title="Editor">
        <BackToLibrary />
      </Header>
      <Column>
        <Loaded query={latest}>{() => <Waiting>Loading…</Waiting>}</Loaded>
      </Column>
    </>
  );
}
