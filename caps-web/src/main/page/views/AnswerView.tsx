import type { VNode } from "preact";
import type { Answer, Checked, Explained, Fix } from "../engine/api";
import { type Result, useResult } from "../engine/useResult";
import { Detail, Findings, some } from "../parts/Findings";
import { Link, RuleLink, showView } from "../parts/Link";
import { Banner } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";
import { chosenMachine } from "../state/machines";
import { asked, usePage } from "../state/state";
import { Fixes } from "./Fixes";
import { UnknownFacts } from "./UnknownFacts";
import { Welcome } from "./Welcome";

export function AnswerView({ checked }: { checked: Result<Checked> }): VNode {
  const { state } = usePage();
  const machine = chosenMachine(state);
  const hasQuestion = /\S/.test(state.question);
  const whole = useResult(
    machine && hasQuestion ? { call: "fixes", machine, texts: asked(state) } : undefined,
  );
  const { value, problem, busy } = checked;
  if (!hasQuestion) {
    return <Welcome />;
  } else if ((problem && !problem.of) || (value && "capture" in value)) {
    return (
      <p class="empty" aria-busy={busy}>
        Nothing was checked: see the message under the box.
      </p>
    );
  } else if (!value) {
    return <Waiting result={checked} />;
  }
  return (
    <div class="stack" aria-busy={busy}>
      {"explanation" in value ? (
        <Explanation {...value} />
      ) : (
        <Answered answer={value} fixes={whole.value?.fixes ?? []} seeking={whole.busy} />
      )}
    </div>
  );
}

interface Props {
  readonly answer: Answer;
  /** While more are being sought, these are the last question's. */
  readonly fixes: readonly Fix[];
  readonly seeking: boolean;
}

function Answered({ answer, fixes, seeking }: Props): VNode {
  const { findings, notes = [], opens = [], effects = [], missing = [] } = answer;
  const minor = findings.filter((finding) => finding.minor);
  const isRefused = answer.verdict === "refused";
  return (
    <>
      <Banner answer={answer} />
      {!isRefused && <UnknownFacts missing={missing} />}
      <Findings findings={findings.filter((finding) => !finding.minor)} />
      {notes.map((note) => (
        <p key={note} class="notice">
          Note: {note}
        </p>
      ))}
      <div class="stack" aria-busy={seeking} inert={seeking}>
        <Fixes fixes={fixes} />
        {isRefused && fixes.length === 0 && (
          <p class="quiet">{seeking ? "Looking for fixes…" : "No fix was found."}</p>
        )}
      </div>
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

function Explanation({ explanation: { meaning, errno, likely }, unread }: Explained): VNode {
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
      {unread && (
        <details>
          <summary>Why no request was checked</summary>
          <p class="notice">{unread}</p>
        </details>
      )}
    </>
  );
}
