import { Waiting } from "../controls/Spinner";

export function Opening() {
  return (
    <div className="m-auto">
      <Waiting>Opening…</Waiting>
    </div>
  );
}
