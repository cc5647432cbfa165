import type { VNode } from "preact";
import type { Overview, Problem } from "../engine/api";
import type { Result } from "../engine/useResult";
import { BUNDLED, bundledWith, describe, GROUPS, OWN, SECOND } from "../state/machines";
import { assuming, type State, usePage } from "../state/state";
import { CopyButton } from "./CopyButton";
import { ProblemNotice } from "./Findings";
import { TextBox } from "./TextBox";

/** The script changes folder and may exit, so it gets a shell of its own. */
const CAPTURE_COMMAND = `sh -s > machine.txt <<'END_OF_SCRIPT'\n${BUILT.captureScript}END_OF_SCRIPT\n`;

/** On a phone, the answer comes after this panel. */
const IS_WIDE = matchMedia("(width >= 62rem)").matches;

const ORIGINS = {
  emulated: "Emulated: a real kernel, captured on an emulated CPU.",
  derived: "Derived: written or edited from the kernel's source, not captured.",
};

export function MachinePanel({ overview }: { overview: Result<Overview> }): VNode {
  const { state, go } = usePage();
  const bundled = bundledWith(state.machine);
  const warnings = overview.value?.warnings ?? [];
  // For a button that goes away.
  const goAndFocus = (change: Partial<State>, id: string): void => {
    go(change);
    requestAnimationFrame(() => document.getElementById(id)?.focus());
  };
  return (
    <section class="panel" aria-label="Choice of machine">
      <MachineSelect
        label="On which machine?"
        value={state.machine}
        onChange={(machine) => go({ machine, assume: [], rule: state.rule })}
      />
      {bundled ? (
        <div class="status" role="status">
          <p>{ORIGINS[bundled.origin]} Yours may answer differently.</p>
          {overview.problem && <ProblemNotice problem={overview.problem} />}
        </div>
      ) : (
        <CaptureBox id={state.machine} problem={overview.problem}>
          {overview.value && <p>{overview.value.summary}.</p>}
        </CaptureBox>
      )}
      {warnings.length > 0 && (
        <details>
          <summary>Parts of the capture were passed over</summary>
          <ul>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </details>
      )}
      {state.assume.map(([fact, value]) => (
        <p key={fact} class="row spread">
          <span>
            Assuming <code>{`${fact}=${value}`}</code>
          </span>
          <button
            type="button"
            aria-label={`Forget ${fact}`}
            onClick={() => goAndFocus({ assume: assuming(state, [[fact, ""]]) }, "question")}
          >
            Forget
          </button>
        </p>
      ))}
      <details open={!bundled || IS_WIDE}>
        <summary>
          <strong>Capture your own</strong>
        </summary>
        <div class="box">
          <p class="small">
            Paste the script into a shell on the target. It needs no root, and writes{" "}
            <code>machine.txt</code>, without host names or serial numbers.
          </p>
          <div class="row">
            <CopyButton text={CAPTURE_COMMAND} label="Copy the script" />
            {bundled && (
              <button
                type="button"
                onClick={() => goAndFocus({ machine: OWN, assume: [] }, "capture")}
              >
                Paste or drop a capture
              </button>
            )}
          </div>
        </div>
      </details>
    </section>
  );
}

interface SelectProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (id: string) => void;
  readonly withSecond?: boolean;
}

export function MachineSelect({ label, value, onChange, withSecond }: SelectProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        <option value={OWN}>{describe(OWN)}</option>
        {(withSecond || value === SECOND) && <option value={SECOND}>{describe(SECOND)}</option>}
        {GROUPS.map((group) => (
          <optgroup key={group} label={group}>
            {BUNDLED.filter((machine) => machine.group === group).map((machine) => (
              <option key={machine.id} value={machine.id}>
                {machine.about} – {machine.origin}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

interface CaptureProps {
  readonly id: string;
  readonly problem: Problem | undefined;
  readonly children?: VNode | undefined;
}

export function CaptureBox({ id, problem, children }: CaptureProps): VNode {
  const { state, edit, go } = usePage();
  const key = id === OWN ? "capture" : "secondCapture";
  return (
    <TextBox
      id={key}
      label={describe(id)}
      placeholder="Paste machine.txt, or drop it here."
      text={state[key]}
      onType={(text) => edit({ [key]: text })}
      onReplace={(text) => go({ [key]: text })}
      reader="readCapture"
      problem={problem}
    >
      {children}
    </TextBox>
  );
}
