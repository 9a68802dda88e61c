import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, body, type Schemas } from "../../api/client";
import { Bullets } from "../../controls/Bullets";
import { Button } from "../../controls/Button";
import { Failure } from "../../controls/Failure";
import { Loaded } from "../../controls/Loaded";
import { announce, warn } from "../../shell/Notices";
import { useSkillCheck } from "../../workflows/graph/check";
import { permissionInWords } from "../../workflows/graph/permissions";
import { refreshLibrary, type Skill, useSkill } from "../queries";
import { Findings } from "../review/Findings";
import { Blocked, Override } from "./Blocked";
import { at, usePlan, useProgress } from "./queries";
import { Running } from "./Running";
import { TestList, TestRow, tally } from "./TestRow";
import { Warnings } from "./Warnings";

type Plan = Schemas["PublicationPlan"];
type Wish = Partial<Schemas["Publishing"]>;
type Props = {
  /** Its key. */
  skill: string;
  /** Of the draft that is in view. */
  digest: string;
  onPublished?: (publication: Schemas["Publication"]) => void;
};

export function Publish(props: Props) {
  // Accepting a test's new result saves a version, of which the caller may not hear.
  const [saved, setSaved] = useState<{ over: string; digest?: string | null }>();
  const digest = (saved?.over === props.digest && saved.digest) || props.digest;
  const onSaved = (skill: Skill) => setSaved({ over: props.digest, digest: skill.digest });
  return (
    <Loaded query={usePlan(props.skill, digest)}>
      {(plan) => (
        <div className="space-y-4 text-sm">
          <Reach skill={props.skill} plan={plan} />
          <Decide key={digest} {...props} digest={digest} plan={plan} onSaved={onSaved} />
        </div>
      )}
    </Loaded>
  );
}

function Reach({ skill, plan }: { skill: string; plan: Plan }) {
  const query = useSkill(skill);
  const detail = query.data;
  const hasMore = plan.may_touch.length > 0;
  return (
    <>
      <Part title="What it may touch">
        <Loaded query={query}>
          {(loaded) =>
            loaded.has_workflow ? (
              <WorkflowReach skill={loaded} />
            ) : (
              <p className="text-soft">
                The files of the chat that it is used in{hasMore ? "." : ", and nothing else."}
              </p>
            )
          }
        </Loaded>
        {hasMore && <p className="text-soft">It and its tests may also:</p>}
        <Bullets of={plan.may_touch} />
      </Part>
      <Part title="What the scan found">
        {!plan.findings.length && <p className="text-soft">No sign of harm.</p>}
        {detail && <Findings skill={detail} findings={plan.findings} />}
      </Part>
    </>
  );
}

function WorkflowReach({ skill }: { skill: Skill }) {
  const { source, check } = useSkillCheck(skill);
  return (
    <Loaded query={source}>
      {() => (
        <Loaded query={check}>
          {({ graph, permissions }) => (
            <>
              <p className="text-soft">
                The files of the chat that it is used in.
                {permissions.length > 0 && " Its workflow may:"}
                {!graph && " What its workflow needs cannot be told until that is mended."}
              </p>
              <Bullets of={permissions.map(permissionInWords)} />
            </>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="space-y-1">
      <p className="font-medium">{title}</p>
      {children}
    </div>
  );
}

type DecideProps = Props & { plan: Plan; onSaved: (skill: Skill) => void };

function Decide({ skill, digest, onPublished, plan, onSaved }: DecideProps) {
  const publish = useMutation({
    mutationFn: (wish: Wish) =>
      body(
        api.POST("/api/library/skills/{key}/publication", {
          params: at(skill),
          body: { digest, accept_dropped: false, ...wish },
        }),
      ),
    onSuccess: (publication) => {
      if (publication.outcome !== "published") return;
      // What only running them could show would go unseen, since this view now closes.
      const news = publication.proof.warnings?.filter((one) => !plan.warnings.includes(one));
      if (!publication.proof.dropped?.length) news?.forEach(warn);
      if (publication.proof.results.length) announce(`Tests: ${tally(publication.proof.results)}.`);
      onPublished?.(publication);
    },
    onSettled: () => void refreshLibrary(),
  });
  const progress = useProgress(skill, publish.isPending);
  if (plan.is_published || publish.data?.outcome === "published") {
    return <p role="status">This version is published.</p>;
  }
  const isRunning = publish.isPending || Boolean(progress);
  const proof = publish.data?.proof ?? plan.proof;
  const isBlocked = proof?.results.some((one) => one.outcome === "failed");
  const dropped = proof?.dropped ?? [];
  const first = plan.tests ? "Run the tests and publish" : "Publish";
  return (
    <>
      <Warnings of={plan.warnings} />
      {proof && isBlocked && !isRunning && (
        <Blocked skill={skill} digest={digest} proof={proof} onSaved={onSaved} />
      )}
      {dropped.length > 0 && (
        <>
          <p role="alert">
            It passes only because tests were removed or changed. The published version has these,
            and this one fails them:
          </p>
          <TestList label="Tests that were removed or changed">
            {dropped.map((one) => (
              <TestRow key={one.key} name={one.name} result={one} />
            ))}
          </TestList>
        </>
      )}
      {isBlocked && plan.can_override && (
        <Override disabled={isRunning} onOverride={(override) => publish.mutate({ override })} />
      )}
      <Failure of={publish.error} />
      {isRunning ? (
        <Running skill={skill} progress={progress} />
      ) : (
        <Button
          look={isBlocked ? "plain" : "primary"}
          onClick={() => publish.mutate({ accept_dropped: dropped.length > 0 })}
        >
          {isBlocked ? "Run the tests again" : dropped.length ? "That is intended: publish" : first}
        </Button>
      )}
    </>
  );
}
