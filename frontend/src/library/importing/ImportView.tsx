import { Header } from "../../shell/Header";
import { SandboxBanner } from "../../status/SandboxBanner";
import { BackToLibrary, Column } from "../layout";
import { useImport } from "./flow";
import { Picker } from "./Picker";
import { Result } from "./Result";
import { Taking } from "./Taking";
import { WayIn } from "./WayIn";

export function ImportView() {
  const now = useImport();
  return (
    <>
      <Header title="Import skills">
        <BackToLibrary />
      </Header>
      <SandboxBanner />
      {now.stage === "picking" ? (
        <Picker {...now} />
      ) : (
        <Column>
          {now.stage === "taking" && (
            <div className="card mx-auto mt-[12vh] max-w-md p-5">
              <Taking {...now} />
            </div>
          )}
          {now.stage === "taken" && <Result {...now} />}
          {(now.stage === "idle" || now.stage === "opening") && <WayIn />}
        </Column>
      )}
    </>
  );
}
