import type { VNode } from "preact";
import type { Fix, Grade } from "../engine/api";
import { Commands } from "../parts/Commands";
import { CopyButton } from "../parts/CopyButton";
import { Detail } from "../parts/Findings";
import { showView } from "../parts/Link";
import { assuming, usePage } from "../state/state";

export const GRADES: Record<Grade, string> = {
  same: "measures the same",
  less: "measures less",
  other: "measures something else",
};

export function Fixes({ fixes }: { fixes: readonly Fix[] }): VNode {
  return (
    <>
      {fixes.length > 0 && <h3>What works</h3>}
      {fixes.map((fix, index) => (
        <FixCard key={index} fix={fix} />
      ))}
    </>
  );
}

function FixCard({ fix }: { fix: Fix }): VNode {
  const { state, go } = usePage();
  const { commands = [], run, use, changes, check } = fix;
  const lines = [...commands, ...(run === undefined ? use : [run])];
  // A line of options is no command, so a shell gets the commands alone.
  const copied = run === undefined && commands.length > 0 ? commands : lines;

  function tryIt({ question, caller, paranoid, assume = {} }: NonNullable<Fix["check"]>): void {
    go({
      question: question ?? state.question,
      caller: caller ?? state.caller,
      paranoid: paranoid?.toString() ?? state.paranoid,
      assume: assuming(state, Object.entries(assume)),
    });
    showView();
  }

  return (
    <article class="card fix">
      <p class="message">
        {fix.summary} <span class="tag">{GRADES[fix.grade]}</span>
      </p>
      {lines.length > 0 && <Commands lines={lines} />}
      <dl>
        {changes.map(({ label, text }) => (
          <Detail key={label} name={label} lines={[<code key={0}>{text}</code>]} />
        ))}
      </dl>
      <div class="row">
        {copied.length > 0 && <CopyButton text={copied.join("\n")} />}
        {check && (
          <button type="button" onClick={() => tryIt(check)}>
            Try it
          </button>
        )}
      </div>
    </article>
  );
}
