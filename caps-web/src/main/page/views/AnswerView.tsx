import type { VNode } from "preact";
import type { Answer, Checked, Explanation } from "../engine/api";
import type { Result } from "../engine/useResult";
import { Detail, Findings, some } from "../parts/Findings";
import { Link, RuleLink, showView } from "../parts/Link";
import { Banner } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";
import { usePage } from "../state/state";
import { Fixes } from "./Fixes";
import { UnknownFacts } from "./UnknownFacts";
import { Welcome } from "./Welcome";

export function AnswerView({ checked }: { checked: Result<Checked> }): VNode {
  const { value, problem, busy } = checked;
  if (!/\S/.test(usePage().state.question)) {
    return <Welcome />;
  } else if ((problem && !problem.of) || (value && "capture" in value)) {
    return <p class="empty">This is no question yet; the reason is beside its box.</p>;
  } else if (!value) {
    return <Waiting result={checked} />;
  }
  return (
    <div class="stack" aria-busy={busy}>
      {"meaning" in value ? <Explained explanation={value} /> : <Answered answer={value} />}
    </div>
  );
}

function Answered({ answer }: { answer: Answer }): VNode {
  const { findings, notes = [], opens = [], effects = [], missing = [] } = answer;
  const minor = findings.filter((finding) => finding.minor);
  const isRefused = answer.verdict === "refused";
  return (
    <>
      <Banner answer={answer} />
      {answer.read_as === "message" && (
        <p class="notice">
          The paste has no command, so this one was checked: <code>{answer.command}</code>
        </p>
      )}
      {!isRefused && <UnknownFacts missing={missing} />}
      <Findings findings={findings.filter((finding) => !finding.minor)} />
      {notes.map((note) => (
        <p key={note} class="notice">
          Note: {note}
        </p>
      ))}
      <Fixes fixes={answer.fixes ?? []} />
      {isRefused && <UnknownFacts missing={missing} />}
      {minor.length > 0 && (
        <details>
          <summary>Lesser findings ({minor.length})</summary>
          <div class="stack">
            <Findings findings={minor} />
          </div>
        </details>
      )}
      {opens.length > 0 && (
        <details open={answer.verdict === "accepted"}>
          <summary>What opens: {some(opens)}</summary>
          {effects.map(({ event, attr, counted }, index) => (
            <dl key={index} class="card">
              <Detail name="Event" lines={[<code key={0}>{event}</code>]} />
              <Detail name="In effect" lines={[attr]} />
              <Detail name="Counts" lines={counted.length > 0 ? [counted.join(", ")] : []} />
            </dl>
          ))}
        </details>
      )}
    </>
  );
}

function Explained({ explanation: { meaning, errno, likely } }: { explanation: Explanation }) {
  const { go } = usePage();
  return (
    <>
      <div class="banner note">
        <h2>{meaning}</h2>
        <p class="quiet">Paste the command too, to get its cause and one that works.</p>
      </div>
      {likely.length > 0 && <h3>Likely on this machine</h3>}
      {likely.map(({ rule, message, command }) => (
        <article key={rule + command} class="card">
          <p class="labels">
            <RuleLink rule={rule} />
          </p>
          <p class="message">{message}</p>
          <p class="row spread">
            <span>
              As in <code>{command}</code>
            </span>
            <button
              type="button"
              onClick={() => {
                go({ question: command });
                showView();
              }}
            >
              Check this
            </button>
          </p>
        </article>
      ))}
      {errno && (
        <p>
          <Link to={{ view: "rules", search: errno }} href={`#view=rules&search=${errno}`}>
            Every rule that gives {errno}
          </Link>
        </p>
      )}
    </>
  );
}
