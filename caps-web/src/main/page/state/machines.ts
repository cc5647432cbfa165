import type { Assumptions, Machine } from "../engine/api";
import bundled from "./machines.json";
import type { State } from "./state";

/** Links name these by their ids, so none may be taken out. */
export const BUNDLED = bundled.map((machine) => ({
  ...machine,
  origin: machine.folder.endsWith("derived") ? ("derived" as const) : ("emulated" as const),
}));

export const GROUPS = [...new Set(BUNDLED.map((machine) => machine.group))];

/** The ids of the user's own two captures. */
export const OWN = "own";
export const SECOND = "second";

export function bundledWith(id: string): (typeof BUNDLED)[number] | undefined {
  return BUNDLED.find((machine) => machine.id === id);
}

export function describe(id: string): string {
  return bundledWith(id)?.about ?? (id === OWN ? "Your capture" : "Your second capture");
}

export function otherId(state: State): string {
  return state.other || (bundledWith(state.machine)?.twin ?? "x86-6.12-sapphirerapids");
}

/** Returns nothing while a capture has yet to be pasted. */
export function machineWith(
  id: string,
  state: Pick<State, "capture" | "secondCapture">,
  assume: Assumptions = [],
): Machine | undefined {
  const capture =
    id === OWN ? state.capture : id === SECOND ? state.secondCapture : BUILT.captures[id];
  return capture ? { name: assume.length > 0 ? "assumed" : id, capture, assume } : undefined;
}

export function chosenMachine(state: State): Machine | undefined {
  return machineWith(state.machine, state, state.assume);
}
