import { Caution } from "../controls/Caution";
import { Dialog } from "../controls/Dialog";
import { Disclosure } from "../controls/Disclosure";
import { Facts } from "../controls/Facts";
import { Failure } from "../controls/Failure";
import { Loaded } from "../controls/Loaded";
import { Waiting } from "../controls/Spinner";
import { closeOverlay } from "../shell/overlay";
import { capitalised, counted } from "../wording";
import { CheckAgain } from "./CheckAgain";
import { useFreshStatus } from "./queries";
import { backendName, readiness, type Sandbox } from "./sandbox";

export function SandboxDialog() {
  const status = useFreshStatus(1500);
  return (
    <Dialog title="Sandbox" onClose={closeOverlay}>
      <p className="text-sm/6 text-soft">
        Code runs, and documents are opened, in a sandbox: a closed space, apart from this computer
        and from other conversations.
      </p>
      {status.isRefetchError && <Failure of={status.error} />}
      <Loaded query={status}>{({ sandbox }) => <State sandbox={sandbox} />}</Loaded>
    </Dialog>
  );
}

function State({ sandbox }: { sandbox: Sandbox }) {
  const { problem, progress, caveats, passed_over } = sandbox;
  return (
    <>
      {progress && <Waiting>{progress}</Waiting>}
      {problem ? (
        <Failure of={{ message: problem }}>
          <CheckAgain />
        </Failure>
      ) : (
        <Facts of={factsOf(sandbox)} />
      )}
      {caveats.length > 0 && (
        <Caution>
          <p className="font-medium">What this computer cannot fully enforce</p>
          {caveats.map((caveat) => (
            <p key={caveat}>{caveat}</p>
          ))}
        </Caution>
      )}
      {!problem && passed_over.length > 0 && (
        <Disclosure summary="Why not another kind?">
          <Facts
            of={Object.fromEntries(
              passed_over.map(({ backend, reason }) => [backendName(backend), reason]),
            )}
          />
        </Disclosure>
      )}
    </>
  );
}

function factsOf(sandbox: Sandbox) {
  const { memory_mb, disk_mb, processes, cpus } = sandbox.limits;
  return {
    Kind: sandbox.backend === "auto" ? "Not chosen yet" : backendName(sandbox.backend),
    Image: sandbox.image,
    Spare: capitalised(readiness(sandbox)),
    "In use": `${sandbox.in_use} of at most ${sandbox.most}`,
    "Each gets": `${memory_mb} MB of memory, ${disk_mb} MB for files, ${counted(cpus, "processor")} and ${processes} processes`,
  };
}
