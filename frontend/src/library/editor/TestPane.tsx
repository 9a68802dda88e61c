import { useQuery } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import { useRef, useState } from "react";
import { api, body, request } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Caution } from "../../controls/Caution";
import { Loaded } from "../../controls/Loaded";
import { Sentence } from "../../controls/Sentence";
import { keepDraft } from "../../conversations/composer/drafts";
import { useHosted } from "../../conversations/useHosted";
import { useDrop } from "../../files/dropping";
import { fileAddress } from "../../files/queries";
import { attach } from "../../files/uploads";
import type { Filled } from "../../tools/catalogue/fields";
import type { Skill } from "../queries";
import { TestChat } from "./TestChat";

type Props = {
  /** Its key. */
  skill: string;
  version?: number;
  /** What stands in the box at first. */
  opening?: string;
  /** It is awaited for each new test chat. */
  prepare?: (chat: string) => Promise<unknown>;
  /** A run has ended well. */
  onRun?: (run: string) => void;
  /** A run has become a test, in a new version. */
  onKept?: (kept: Skill) => void;
};

/** A chat in which this version is the one in use. It fills a flex column. */
export function TestPane({ skill: key, version: given, opening, prepare, onRun, ...props }: Props) {
  // A version that only adds a test is no reason to take the chat away.
  const [alike, setAlike] = useState<Record<number, number | undefined>>({});
  const version = given && (alike[given] ?? given);
  function onKept(kept: Skill) {
    if (kept.imported) setAlike({ ...alike, [kept.imported.number]: version });
    props.onKept?.(kept);
  }

  const [allow, setAllow] = useState(false);
  const [round, setRound] = useState(0);
  const [filled, setFilled] = useState<Filled>({});
  const last = useRef<string>(undefined);
  const opened = useQuery({
    // Not under "library", or each change there would start the chat afresh.
    queryKey: ["test chat", key, version, allow, round],
    async queryFn() {
      const params = { path: { key } };
      const { id } = await body(
        api.POST("/api/library/skills/{key}/test-chats", { params, body: { version, allow } }),
      );
      await prepare?.(id);
      if (last.current) await carryFiles(last.current, id);
      last.current = id;
      const ways = await body(
        api.GET("/api/library/editing/skills/{key}/ways-in", {
          params: { ...params, query: { version, conversation: id } },
        }),
      );
      keepDraft(id, opening ?? `/${ways.name} `);
      return { id, ways };
    },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  const isHosted = useHosted(opened.data?.id);
  useDrop("Drop files to try the skill on them", (files) => isHosted && attach(files));
  const { withheld = [], fault } = opened.data?.ways ?? {};
  return (
    <section aria-label="Test" className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-2 pr-2 pl-4">
        <p className="flex-1 py-2 text-xs/5 text-soft">
          Only you see this chat.{allow && " The skill may do all that it asks for here."}
        </p>
        <Button look="quiet" onClick={() => setRound(round + 1)}>
          <RotateCcw /> Start again
        </Button>
      </div>
      {fault && (
        <div className="shrink-0 px-4 pb-2">
          <Caution>
            <p>
              <Sentence>{fault}</Sentence>
            </p>
          </Caution>
        </div>
      )}
      {withheld.length > 0 && (
        <div className="shrink-0 px-4 pb-2">
          <Caution>
            <p>Until it is published, it needs your permission to:</p>
            <Bullets of={withheld} />
            <Button onClick={() => setAllow(true)}>Allow for this test</Button>
          </Caution>
        </div>
      )}
      {opened.data && isHosted ? (
        <TestChat
          key={opened.data.id}
          skill={key}
          {...{ ...opened.data, filled, onRun, onKept }}
          onFill={setFilled}
        />
      ) : (
        <div className="p-4">
          <Loaded query={opened}>{() => null}</Loaded>
          {opened.isError && allow && (
            <Button look="quiet" onClick={() => setAllow(false)}>
              Try it without that
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

/** No one should have to attach their samples again after each save. */
async function carryFiles(from: string, to: string) {
  const listed = (id: string) =>
    body(api.GET("/api/conversations/{id}/files", { params: { path: { id } } }));
  const there = new Set((await listed(to)).map(({ path }) => path));
  for (const { path, origin } of await listed(from)) {
    if (origin !== "upload" || there.has(path)) continue;
    const content = await (await request(fileAddress(from, path))).blob();
    await request(fileAddress(to, path), { method: "PUT", body: content });
  }
}
