import type { VNode } from "preact";
import type { Problem } from "../engine/api";
import { bundledWith, otherId } from "../state/machines";
import { usePage } from "../state/state";
import { CaptureBox, MachineSelect } from "./MachinePanel";

/** The choice of a machine to compare with. */
export function OtherMachine({ problem }: { problem: Problem | undefined }): VNode {
  const { state, go } = usePage();
  const other = otherId(state);
  return (
    <>
      <div class="row end">
        <MachineSelect
          label="Compare with"
          value={other}
          onChange={(chosen) => go({ other: chosen })}
          withSecond
        />
        <button
          type="button"
          onClick={() => go({ machine: other, other: state.machine, assume: [] })}
        >
          Swap the machines
        </button>
      </div>
      {!bundledWith(other) && other !== state.machine && (
        <CaptureBox id={other} problem={problem} />
      )}
    </>
  );
}
