import type { VNode } from "preact";
import type { Change, Machine } from "../engine/api";
import { useResult } from "../engine/useResult";
import { RuleLink } from "../parts/Link";
import { OtherMachine } from "../parts/OtherMachine";
import { Badge, VerdictBadge } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";
import { chosenMachine, describe, machineWith, otherId } from "../state/machines";
import { asked, usePage } from "../state/state";
import { reason } from "./MatrixView";

/** A longer list starts folded. */
const MOST_OPEN = 12;
const MOST_SHOWN = 1000;
const PLURALS: Readonly<Record<string, string>> = {
  pmu: "PMUs",
  cpus: "CPUs",
  capability: "capabilities",
};

export function CompareView(): VNode {
  const { state } = usePage();
  const machine = chosenMachine(state);
  const other = machineWith(otherId(state), state);
  const result = useResult(machine && other && { call: "difference", machine, other });
  const changes = result.value?.changes ?? [];
  const real = changes.filter(({ change }) => change !== "note");
  const breaking = real.filter((change) => change.breaking).length;
  return (
    <div class="stack" aria-busy={result.busy}>
      <OtherMachine problem={result.problem?.of === "other" ? result.problem : undefined} />
      <div class="pair">
        <Side letter="A" id={state.machine} machine={machine} />
        <Side letter="B" id={otherId(state)} machine={other} />
      </div>
      {result.value ? (
        <h2>
          {real.length === 0
            ? "No difference in meaning"
            : `From A to B: ${real.length} ${real.length === 1 ? "difference" : "differences"}, ${breaking} breaking`}
        </h2>
      ) : (
        other && <Waiting result={result} />
      )}
      {[...new Set(real.map(({ kind }) => kind))].map((kind) => (
        <Changes
          key={kind}
          title={PLURALS[kind] ?? `${kind.replaceAll("-", " ")}s`}
          changes={real.filter((one) => one.kind === kind)}
        />
      ))}
      {changes.length > real.length && (
        <Changes
          title="in the captures, and perhaps not in the machines"
          changes={changes.filter(({ change }) => change === "note")}
          folded
        />
      )}
    </div>
  );
}

function Side(props: { letter: string; id: string; machine: Machine | undefined }): VNode {
  const { state } = usePage();
  const { machine } = props;
  const answer = useResult(
    machine && /\S/.test(state.question)
      ? { call: "row", machine, texts: asked(state) }
      : undefined,
  ).value?.answer;
  return (
    <div class="card">
      <p>
        <strong>{props.letter}:</strong> {describe(props.id)}
      </p>
      {answer && (
        <p>
          <VerdictBadge of={answer} /> <span class="quiet small">{reason(answer)}</span>
        </p>
      )}
    </div>
  );
}

function Changes(props: { title: string; changes: readonly Change[]; folded?: boolean }): VNode {
  const { changes } = props;
  const breaking = changes.filter((change) => change.breaking).length;
  return (
    <details class="changes" open={!props.folded && changes.length <= MOST_OPEN}>
      <summary>
        <strong>{props.title}</strong> <span class="tag">{changes.length}</span>{" "}
        {breaking > 0 && <span class="tag">{breaking} breaking</span>}
      </summary>
      <table class="list">
        <tbody>
          {changes
            .slice(0, MOST_SHOWN)
            .map(({ kind, name, subject, text, breaking: breaks }, index) => (
              <tr key={index}>
                <th scope="row">
                  {kind === "rule" ? <RuleLink rule={name ?? subject} /> : <code>{subject}</code>}
                </th>
                <td>
                  {breaks && <Badge tone="warning">breaking</Badge>} {text}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {changes.length > MOST_SHOWN && <p>And {changes.length - MOST_SHOWN} more.</p>}
    </details>
  );
}
