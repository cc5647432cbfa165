import type { VNode } from "preact";
import type { Checked, Overview } from "../engine/api";
import type { Result } from "../engine/useResult";
import { OWN } from "../state/machines";
import { usePage } from "../state/state";
import { PerfSelect } from "./PerfSelect";
import { Select } from "./Select";
import { TextBox } from "./TextBox";
import { VerdictBadge } from "./Verdicts";

const FORMS: Readonly<Record<string, string>> = {
  events: "events in perf's syntax",
  command: "a perf command",
  terminal: "a perf command with its output",
  message: "perf's error",
  strace: "the output of strace",
  "perf-output": "attrs as perf prints them",
  hex: "an attr in hex",
  requests: "requests in JSON",
};

const CALLERS = [
  ["user", "a plain user"],
  ["perfmon", "CAP_PERFMON"],
  ["root", "root"],
] as const;

const LEVELS = ["-1", "0", "1", "2", "3", "4"].map((level) => [level, level] as const);

interface Props {
  readonly checked: Result<Checked>;
  readonly overview: Overview | undefined;
}

export function QuestionPanel({ checked: { value, problem }, overview }: Props): VNode {
  const { state, edit, go } = usePage();
  // A container's root has dozens of capabilities.
  const caller = overview?.caller.includes(",") ? "" : overview?.caller;
  return (
    <section class="panel" aria-label="Question">
      <TextBox
        id="question"
        label="What fails?"
        placeholder="A perf command and its error, an event, or the output of strace or perf -vv. Or drop a perf.data."
        text={state.question}
        onType={(question) => edit({ question, pmu: "" })}
        onReplace={(question) => go({ question, pmu: "" })}
        reader="readQuestion"
        problem={problem?.of ? undefined : problem}
      >
        {value && <TakenFor checked={value} />}
      </TextBox>
      <div class="controls">
        <Select
          label="Caller"
          value={state.caller}
          options={[["", asCaptured(caller)], ...CALLERS]}
          onChange={(chosen) => edit({ caller: chosen })}
        />
        <Select
          label="Paranoid"
          value={state.paranoid}
          options={[["", asCaptured(overview?.paranoid)], ...LEVELS]}
          onChange={(paranoid) => edit({ paranoid })}
        />
        {(state.perf || (value && "perf" in value)) && <PerfSelect label="perf" />}
      </div>
    </section>
  );
}

function asCaptured(value: string | undefined): string {
  return value ? `${value} (default)` : "default";
}

function TakenFor({ checked }: { checked: Checked }): VNode {
  const { state, go } = usePage();
  if ("capture" in checked) {
    const move = (): void =>
      go({ machine: OWN, capture: state.question, question: "", assume: [] });
    return (
      <p>
        Taken for a capture.{" "}
        <button type="button" onClick={move}>
          Use it as the machine
        </button>
      </p>
    );
  }
  return "read_as" in checked ? (
    <p class="row spread">
      Taken for {FORMS[checked.read_as]}. <VerdictBadge of={checked} />
    </p>
  ) : (
    <p>Taken for an error with no command.</p>
  );
}
