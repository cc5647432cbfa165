import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Assumptions } from "../engine/api";

export const VIEWS = {
  answer: "Answer",
  machine: "Machine",
  bits: "Bits",
  plan: "Plan",
  matrix: "All machines",
  compare: "Compare",
  rules: "Rules",
} as const;

/** All that a link holds. An empty caller, level, perf, other machine or PMU stands for the default. */
export interface State {
  readonly question: string;
  readonly machine: string;
  readonly capture: string;
  readonly other: string;
  readonly secondCapture: string;
  readonly caller: string;
  readonly paranoid: string;
  readonly perf: string;
  readonly assume: Assumptions;
  readonly pmu: string;
  readonly view: keyof typeof VIEWS;
  readonly rule: string;
  readonly search: string;
}

export const FIRST_VISIT: State = {
  question: "",
  machine: "x86-ubuntu6.8-sapphirerapids",
  capture: "",
  other: "",
  secondCapture: "",
  caller: "",
  paranoid: "",
  perf: "",
  assume: [],
  pmu: "",
  view: "answer",
  rule: "",
  search: "",
};

export interface Page {
  readonly state: State;
  /** Changes the state in place, as typing does. */
  readonly edit: (change: Partial<State>) => void;
  /** Changes it so that the browser's Back undoes the change. */
  readonly go: (change: Partial<State>) => void;
}

export const PageContext = createContext<Page>({
  state: FIRST_VISIT,
  edit: () => undefined,
  go: () => undefined,
});

export function usePage(): Page {
  return useContext(PageContext);
}

/** The question and who asks it, as a call takes them. */
export function asked({ question, caller, paranoid, perf }: State): Record<string, string> {
  return { question, caller, paranoid, perf };
}

export function assuming(state: State, facts: Assumptions): Assumptions {
  return [...new Map([...state.assume, ...facts])].filter(([, value]) => value !== "");
}
