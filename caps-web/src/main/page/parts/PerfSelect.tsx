import type { VNode } from "preact";
import { usePage } from "../state/state";
import { Select } from "./Select";

/** Those of the bundled machines' distributions. A link may give any other. */
const VERSIONS = ["5.10", "5.14", "5.15", "6.1", "6.8", "6.12", "7.3"];

export function PerfSelect({ label }: { label: string }): VNode {
  const { state, edit } = usePage();
  return (
    <Select
      label={label}
      value={state.perf}
      options={[["", "default"], ...VERSIONS.map((version) => [version, version] as const)]}
      onChange={(perf) => edit({ perf })}
    />
  );
}
