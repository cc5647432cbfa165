import type { ComponentChild, VNode } from "preact";
import type { Finding, Problem, Quote } from "../engine/api";
import { RuleLink } from "./Link";
import { Badge } from "./Verdicts";

const MOST_FINDINGS = 50;
const MOST_NAMES = 12;
/** Characters to show on each side of the marks. */
const CONTEXT = 400;

export function some(names: readonly string[]): string {
  const more = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function Findings({ findings }: { findings: readonly Finding[] }): VNode {
  return (
    <>
      {findings.slice(0, MOST_FINDINGS).map((finding, index) => (
        <FindingCard key={index} finding={finding} />
      ))}
      {findings.length > MOST_FINDINGS && <p>And {findings.length - MOST_FINDINGS} more.</p>}
    </>
  );
}

function FindingCard({ finding }: { finding: Finding }): VNode {
  const { severity, errno, events = [], evidence = [], quote, help } = finding;
  return (
    <article class="card finding">
      <p class="labels">
        <Badge tone={severity}>{errno ?? severity}</Badge> <RuleLink rule={finding.rule} />
      </p>
      <p class="message">{finding.message}</p>
      {quote && <Quoted quote={quote} />}
      <dl>
        {events.length > (quote ? 1 : 0) && <Detail name="Events" lines={[some(events)]} />}
        <Detail name="Because" lines={evidence} />
        <Detail name="Help" lines={help ? [help] : []} />
      </dl>
    </article>
  );
}

export function Detail({ name, lines }: { name: string; lines: readonly ComponentChild[] }) {
  return lines.length === 0 ? null : (
    <div>
      <dt>{name}</dt>
      {lines.map((line, index) => (
        <dd key={index}>{line}</dd>
      ))}
    </div>
  );
}

function Quoted({ quote: { text, marks, label } }: { quote: Quote }): VNode {
  const sorted = [...marks].sort(([one], [other]) => one - other);
  let at = Math.max(0, (sorted[0]?.[0] ?? 0) - CONTEXT);
  const pieces: ComponentChild[] = [at > 0 && "…"];
  for (const [start, end] of sorted) {
    // An empty mark is the place where something is missing.
    pieces.push(text.slice(at, start), <mark>{text.slice(Math.max(at, start), end) || " "}</mark>);
    at = Math.max(at, end);
  }
  return (
    <pre class="quote">
      {pieces}
      {text.slice(at, at + CONTEXT)}
      {text.length > at + CONTEXT && "…"}
      {label && <span class="quiet"> ← {label}</span>}
    </pre>
  );
}

export function ProblemNotice({ problem }: { problem: Problem }): VNode {
  return (
    <div class="notice error problem">
      <p>
        <strong>Error:</strong> {problem.error}
      </p>
      {problem.quote && <Quoted quote={problem.quote} />}
    </div>
  );
}
