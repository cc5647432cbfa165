import type { VNode } from "preact";
import { showView } from "../parts/Link";
import { type State, usePage } from "../state/state";

const EXAMPLES: readonly { title: string; shows: string; state: Partial<State> }[] = [
  {
    title: "perf is not allowed on Ubuntu",
    shows: "perf record -g ./app",
    state: { machine: "x86-ubuntu6.8-sapphirerapids", question: "perf record -g ./app" },
  },
  {
    title: "“Invalid argument” on AMD",
    shows: "perf record -e cycles:upp ./app",
    state: {
      machine: "x86-rhel9.6-zen4",
      question:
        "$ perf record -e cycles:upp ./app\nError:\nThe sys_perf_event_open() syscall returned with 22 (Invalid argument) for event (cycles:upp).\n",
    },
  },
  {
    title: "A profiler's call fails in strace",
    shows: "perf_event_open({…}) = -1 EOPNOTSUPP",
    state: {
      machine: "arm64-rhel9.6-vhe",
      question:
        "perf_event_open({type=PERF_TYPE_HARDWARE, size=PERF_ATTR_SIZE_VER0, config=PERF_COUNT_HW_CPU_CYCLES, sample_period=0, sample_type=0, read_format=0, disabled=1, exclude_kernel=1, exclude_idle=1, precise_ip=0 /* arbitrary skid */, wakeup_events=0, config1=0}, 0, -1, -1, 0) = -1 EOPNOTSUPP (Operation not supported)\n",
    },
  },
  {
    title: "More events than counters",
    shows: "perf stat -ddd ./app",
    state: { machine: "x86-rhel8.10-skylake", question: "perf stat -ddd ./app", view: "plan" },
  },
  {
    title: "A term that moves from EL1 to EL2",
    shows: "cs_etm/contextid/u",
    state: {
      machine: "arm64-6.1-el1",
      question: "cs_etm/contextid/u",
      caller: "root",
      view: "bits",
    },
  },
  {
    title: "Where do these events open?",
    shows: "cycles:u,ref-cycles:u,LLC-loads:u",
    state: { question: "cycles:u,ref-cycles:u,LLC-loads:u", paranoid: "2", view: "matrix" },
  },
];

export function Welcome(): VNode {
  const { go } = usePage();
  return (
    <>
      <h2>Paste the failure, get the answer, share the link</h2>
      <p>
        Linux answers a bad <code>perf_event_open</code> with a bare errno. pmucaps works out which
        of the kernel's checks refused it, and gives a command that works. Try an example:
      </p>
      <div class="tiles">
        {EXAMPLES.map(({ title, shows, state }) => (
          <button
            key={title}
            type="button"
            class="card example"
            onClick={() => {
              go({ caller: "", paranoid: "", perf: "", assume: [], pmu: "", other: "", ...state });
              showView();
            }}
          >
            <strong>{title}</strong>
            <code>{shows}</code>
          </button>
        ))}
      </div>
    </>
  );
}
