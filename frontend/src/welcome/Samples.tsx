import { FileText, FolderOpen, MessageCircle } from "lucide-react";
import { Loaded } from "../controls/Loaded";
import { Spinner } from "../controls/Spinner";
import { useCanStartRun } from "../conversations/useChatRuntime";
import { useAttached } from "../files/queries";
import { useRoute } from "../shell/route";
import { Offer, Offers } from "./Offer";
import { type Sample, useSamples, useTrySample } from "./queries";

const MOST_SAMPLES = 5;

export function Samples() {
  const samples = useSamples();
  const trying = useTrySample();
  const canStart = useCanStartRun();
  const attached = useAttached(useRoute().conversation).data;
  // A sample's files would be totalled together with the person's own.
  if (attached?.length || samples.data?.length === 0) return null;
  return (
    <Offers title="Try a sample">
      <Loaded query={samples}>
        {(all) => (
          <div className="grid gap-2.5 sm:grid-cols-2">
            {all.slice(0, MOST_SAMPLES).map((sample) => (
              <Offer
                key={sample.skill}
                icon={
                  trying.isPending && trying.variables === sample.skill ? (
                    <Spinner />
                  ) : (
                    iconOf(sample)
                  )
                }
                name={sample.request}
                text={
                  sample.hasFolder ? `${sample.title}, from a folder of sample files` : sample.title
                }
                className="first:border-accent/30 first:bg-accent/6 sm:first:col-span-2"
                disabled={!canStart}
                onClick={() => trying.mutate(sample.skill)}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Offers>
  );
}

function iconOf({ hasFolder, files }: Sample) {
  if (hasFolder) return <FolderOpen />;
  return files ? <FileText /> : <MessageCircle />;
}
