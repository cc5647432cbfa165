import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Bits, type Checked, isProblem, type Problem } from "../engine/api";
import { engine } from "../engine/engine";
import { type Result, useResult } from "../engine/useResult";
import { Findings, ProblemNotice } from "../parts/Findings";
import { OtherMachine } from "../parts/OtherMachine";
import { Select } from "../parts/Select";
import { Banner } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";
import { chosenMachine, machineWith, otherId } from "../state/machines";
import { asked, usePage } from "../state/state";
import { ConfigWord } from "./ConfigWord";

export function BitsView({ checked }: { checked: Result<Checked> }): VNode {
  const { state, go } = usePage();
  const machine = chosenMachine(state);
  const other = machineWith(otherId(state), state);
  const bits = useResult(
    machine && { call: "bits", machine, texts: { ...asked(state), pmu: state.pmu } },
  );
  const pmu = bits.value?.pmu ?? "";
  const theirs = useResult(
    other && pmu ? { call: "bits", machine: other, texts: { pmu } } : undefined,
  );
  const [refused, setRefused] = useState<{ of: Bits; problem: Problem }>();
  // Quick clicks wait for each other, and each starts from the last one's text.
  const latest = useRef({ state, edits: Promise.resolve() }).current;
  latest.state = state;

  const shown = bits.value;
  if (!shown) {
    return <Waiting result={bits} />;
  }

  const edit = (change: Record<string, string>): void => {
    latest.edits = latest.edits.then(async () => {
      const texts = { ...asked(latest.state), pmu, ...change };
      const result = await engine.ask({ call: "editBits", machine, texts });
      if (isProblem(result)) {
        setRefused({ of: shown, problem: result });
      } else {
        latest.state = { ...latest.state, question: result.text };
        go({ question: result.text, pmu });
      }
    });
  };

  const answer = checked.value && "verdict" in checked.value ? checked.value : undefined;
  const errors = answer?.findings.filter((finding) => finding.severity === "error") ?? [];
  const elsewhere = theirs.value?.pmu === pmu ? theirs.value.words : undefined;
  return (
    <div class="stack" aria-busy={bits.busy}>
      <div class="row end">
        <Select
          label="PMU"
          value={pmu}
          options={shown.pmus.map((name) => [name, name])}
          onChange={(chosen) => go({ pmu: chosen })}
        />
        <p class="event">
          <code>{shown.event}</code>
        </p>
      </div>
      <div class="pinned">
        {answer && shown.asked ? (
          <Banner answer={answer} />
        ) : (
          <p class="notice">
            The question has no event in this PMU's terms. Set a bit or a term to make one.
          </p>
        )}
      </div>
      {shown.replaces && /\S/.test(state.question) && (
        <p class="notice warning">
          A change puts this event in the question's place. The browser's Back undoes that.
        </p>
      )}
      <OtherMachine problem={theirs.problem?.of && theirs.problem} />
      {theirs.value && !elsewhere && <p class="quiet small">That machine has no {pmu}.</p>}
      {shown.words.map((word) => (
        <ConfigWord key={pmu + word.name} word={word} elsewhere={elsewhere} onEdit={edit} />
      ))}
      <div role="status" class="floating">
        {refused?.of === shown && <ProblemNotice problem={refused.problem} />}
      </div>
      {shown.asked && <Findings findings={errors} />}
    </div>
  );
}
