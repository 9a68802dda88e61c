import { Component, type ReactNode } from "react";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";

/** Keeps a fault in one view from blanking the whole page. */
export class Safeguard extends Component<{ children: ReactNode }> {
  state = { broken: false };

  static getDerivedStateFromError() {
    return { broken: true };
  }

  render() {
    if (!this.state.broken) return this.props.children;
    return (
      <div className="m-auto p-4">
        <Failure of={{ message: "This view could not be shown. Nothing has been lost." }}>
          <Button onClick={() => location.reload()}>Reload</Button>
        </Failure>
      </div>
    );
  }
}
