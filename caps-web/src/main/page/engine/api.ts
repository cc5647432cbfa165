// What Service.java takes and gives. docs/formats.md describes the library's own JSON.

export type Outcome = "accepted" | "refused" | "unknown";
export type Severity = "error" | "warning" | "note";
export type Grade = "same" | "less" | "other";
export type Assumptions = readonly (readonly [fact: string, value: string])[];

export interface Machine {
  /** The worker keeps one machine under each name. */
  readonly name: string;
  readonly capture: string;
  readonly assume: Assumptions;
}

export interface Quote {
  readonly text: string;
  readonly marks: readonly (readonly [start: number, end: number])[];
  readonly label?: string;
}

export interface Problem {
  readonly error: string;
  readonly quote?: Quote;
  /** Which machine is at fault, if the question is not. */
  readonly of?: "machine" | "other";
}

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly errno?: string;
  readonly evidence?: readonly string[];
  readonly events?: readonly string[];
  readonly help?: string;
  readonly minor?: boolean;
  readonly quote?: Quote;
}

export interface Missing {
  readonly fact: string;
  readonly how: string;
  readonly values?: readonly string[];
}

export interface Fix {
  readonly grade: Grade;
  readonly summary: string;
  readonly commands?: readonly string[];
  readonly run?: string;
  readonly use: readonly string[];
  readonly changes: readonly { readonly label: string; readonly text: string }[];
  readonly check?: {
    readonly question?: string;
    readonly caller?: string;
    readonly paranoid?: number;
    readonly assume?: Readonly<Record<string, string>>;
  };
}

export interface Verdict {
  readonly verdict: Outcome;
  readonly likely?: Outcome;
  readonly errno?: string;
  readonly runs?: boolean;
}

export interface Answer extends Verdict {
  readonly read_as: string;
  readonly perf?: readonly string[];
  readonly headline: string;
  readonly assumed: string;
  readonly possible_errnos?: readonly string[];
  readonly opens?: readonly string[];
  readonly findings: readonly Finding[];
  readonly missing?: readonly Missing[];
  readonly notes?: readonly string[];
  readonly fixes?: readonly Fix[];
  readonly effects?: readonly {
    readonly event: string;
    readonly pmu: string;
    readonly attr: string;
    readonly counted: readonly string[];
  }[];
}

/** For one of perf's messages, or an errno, with no request to check. */
export interface Explained {
  readonly explanation: {
    readonly meaning: string;
    readonly errno?: string;
    readonly likely: readonly {
      readonly rule: string;
      readonly message: string;
      readonly command: string;
    }[];
  };
  /** Why the text is no question, if it might have been one. */
  readonly unread: string;
}

export type Checked = Answer | Explained | { readonly capture: true };

export interface Fact {
  readonly name: string;
  readonly value: string;
  readonly evidence: string;
}

export interface PmuKind {
  readonly kind: string;
  readonly first: string;
  readonly pmus: number;
  readonly about: string;
  readonly core: boolean;
  readonly system: boolean;
  readonly counters?: number;
  readonly cpus?: number;
  readonly events: number;
  readonly terms: number;
  readonly fixed: readonly Fact[];
}

export interface Overview {
  readonly summary: string;
  readonly caller: string;
  readonly paranoid: string;
  readonly abilities: readonly (Verdict & { readonly id: string; readonly obstacle?: string })[];
  readonly kinds: readonly PmuKind[];
  readonly hazards: readonly Finding[];
  readonly facts: readonly Fact[];
  readonly warnings: readonly string[];
}

export interface Term {
  readonly name: string;
  readonly layout: string;
  readonly bits: readonly number[];
  readonly value: string;
  readonly note: string;
}

export interface Word {
  readonly name: string;
  readonly value: string;
  readonly set: readonly number[];
  readonly terms: readonly Term[];
}

export interface Bits {
  readonly pmus: readonly string[];
  readonly pmu: string;
  readonly event: string;
  /** Whether the question has the event, and whether a change leaves nothing else of it. */
  readonly asked: boolean;
  readonly replaces: boolean;
  readonly words: readonly Word[];
}

export interface Seat {
  readonly event: string;
  readonly pass: number;
  readonly pmu: string;
  readonly counter: string;
  readonly share: number;
  readonly added: boolean;
}

export interface Plan {
  readonly headline?: string;
  readonly seats: readonly Seat[];
  readonly commands: readonly string[];
  readonly remarks: readonly string[];
  readonly multiplexed_command?: string;
  readonly findings: readonly Finding[];
  readonly left_out: readonly (Verdict & {
    readonly headline: string;
    readonly findings: readonly Finding[];
  })[];
}

export interface Row {
  readonly answer: Answer;
  readonly cells: readonly (Verdict & { readonly name: string })[];
}

export interface Change {
  readonly kind: string;
  readonly name?: string;
  readonly subject: string;
  readonly text: string;
  readonly change: string;
  readonly breaking: boolean;
}

export interface Rule {
  readonly rule: string;
  readonly severity: Severity;
  readonly errno?: string;
  readonly headline: string;
  readonly why: string;
  readonly help: string;
  readonly when: string;
  readonly source: string;
  readonly recorded: boolean;
  readonly harms_kernel?: boolean;
  readonly fixes: readonly { readonly grade: Grade; readonly summary: string }[];
  readonly fires: readonly { readonly machine: string; readonly request: string }[];
  readonly silent: Rule["fires"];
}

export interface Results {
  machine: Overview;
  check: Checked;
  fixes: Answer;
  row: Row;
  plan: Plan;
  bits: Bits;
  editBits: { readonly text: string };
  difference: { readonly changes: readonly Change[] };
  rules: readonly Rule[];
  readQuestion: { readonly text: string };
  readCapture: { readonly text: string };
}

export interface Call<Name extends keyof Results = keyof Results> {
  readonly call: Name;
  readonly machine?: Machine;
  readonly other?: Machine;
  readonly texts?: Readonly<Record<string, string>>;
  readonly file?: File;
}

export function isProblem(result: object): result is Problem {
  return "error" in result;
}
