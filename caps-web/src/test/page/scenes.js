import { read } from "./browser.js";

const STRACE = read("docs/examples/calls.txt");

/** A state for every view, and a selector for what it has once it is whole. */
export const SCENES = {
  welcome: [{}, ".example"],
  command: [
    { machine: "x86-6.12-sapphirerapids", paranoid: "2", question: "perf record -g ./app" },
    ".fix",
  ],
  events: [{ machine: "arm64-rhel9.6-vhe", question: "{cycles:u,instructions:uI}" }, ".fix"],
  accepted: [{ machine: "arm64-rhel9.6-vhe", question: "cycles:u" }, ".banner"],
  strace: [{ machine: "arm64-rhel9.6-vhe", question: STRACE }, ".banner"],
  unknown: [
    {
      machine: "own",
      capture: read("fixtures/sysfs/derived/arm64-pmus-only.txt"),
      question: "cycles:u",
    },
    ".facts",
  ],
  message: [{ machine: "x86-rhel9.6-zen4", question: "Invalid argument" }, ".banner"],
  error: [{ question: "cpu/event=0x3c,umask=/u" }, ".problem"],
  machine: [{ view: "machine", machine: "x86-rhel9.6-icelake" }, ".pmu"],
  bits: [
    { view: "bits", machine: "arm64-6.1-el1", caller: "root", question: "cs_etm/contextid/u" },
    ".moved",
  ],
  intelBits: [
    { view: "bits", machine: "x86-rhel9.6-icelake", question: "cpu/event=0xd1,umask=0x20/u" },
    ".term",
  ],
  plan: [
    { view: "plan", machine: "x86-rhel8.10-skylake", question: "perf stat -ddd ./app" },
    ".seat",
  ],
  matrix: [
    { view: "matrix", paranoid: "2", question: "cycles:u,ref-cycles:u,LLC-loads:u" },
    "[aria-busy=false] .matrix",
  ],
  commandMatrix: [
    { view: "matrix", question: "perf record -b ./app" },
    "[aria-busy=false] .matrix",
  ],
  compare: [{ view: "compare", machine: "arm64-6.1-el1", question: "cycles:h" }, ".changes"],
  rules: ["#view=rules&search=precise", ".rules li"],
  rule: ["#rule=access.kernel-callchain", ".banner"],
};

export const LOOKS = [
  { colorScheme: "light", width: 1280 },
  { colorScheme: "dark", width: 1280 },
  { colorScheme: "light", width: 360 },
  { colorScheme: "dark", width: 360 },
];
