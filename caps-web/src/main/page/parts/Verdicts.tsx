import type { VNode } from "preact";
import type { Answer, Severity, Verdict } from "../engine/api";

type Tone = "good" | "error" | "warning" | "note" | "unknown";

/** Each tone has a sign of its own, so that colour is never needed. */
const SIGNS: Record<Tone, string> = {
  good: "✓",
  error: "✕",
  warning: "!",
  note: "i",
  unknown: "?",
};

export function toneOf({ verdict, runs }: Verdict): Tone {
  if (verdict === "accepted") {
    return runs === false ? "warning" : "good";
  }
  return verdict === "refused" ? "error" : "unknown";
}

export function Badge({ tone, children }: { tone: Tone | Severity; children: string }): VNode {
  return (
    <span class={`badge ${tone}`}>
      <span class="sign" aria-hidden="true">
        {SIGNS[tone]}
      </span>
      {children}
    </span>
  );
}

/** In a word, which for a refusal is its errno. */
export function VerdictBadge({ of }: { of: Verdict }): VNode {
  const word = of.runs === false && of.verdict === "accepted" ? "never runs" : of.verdict;
  return <Badge tone={toneOf(of)}>{(of.verdict === "refused" && of.errno) || word}</Badge>;
}

export function Banner({ answer }: { answer: Answer }): VNode {
  const likely = answer.likely === "accepted" ? ", probably opens" : ", probably refused";
  return (
    <div class={`banner ${toneOf(answer)}`}>
      <h2>
        <Badge tone={toneOf(answer)}>{answer.verdict + (answer.likely ? likely : "")}</Badge>{" "}
        {answer.headline}
      </h2>
      <p class="quiet">Assumed: {answer.assumed}.</p>
      {answer.possible_errnos && (
        <p class="quiet">
          Or else {answer.possible_errnos.join(", ")}, if an undecided check answers first.
        </p>
      )}
    </div>
  );
}
