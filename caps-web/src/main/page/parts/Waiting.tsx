import type { VNode } from "preact";
import type { Result } from "../engine/useResult";
import { chosenMachine } from "../state/machines";
import { usePage } from "../state/state";
import { ProblemNotice } from "./Findings";

/** Says why a view has nothing to show. */
export function Waiting({ result: { problem, busy } }: { result: Result<unknown> }): VNode {
  const { state } = usePage();
  if (!chosenMachine(state)) {
    return <p class="empty">Paste or drop your capture, or pick a machine.</p>;
  } else if (problem?.of) {
    return <p class="empty">The machine cannot be read: see the message under it.</p>;
  } else if (problem) {
    return <ProblemNotice problem={problem} />;
  }
  return (
    <p class="empty" aria-busy={busy}>
      {busy ? "Working…" : "Type some events or a perf command first."}
    </p>
  );
}
