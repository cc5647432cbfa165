import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rule } from "../engine/api";
import { useResult } from "../engine/useResult";
import { CopyButton } from "../parts/CopyButton";
import { Detail } from "../parts/Findings";
import { Link, RuleLink } from "../parts/Link";
import { Badge } from "../parts/Verdicts";
import { FIRST_VISIT, usePage } from "../state/state";
import { linkTo } from "../state/useAddress";
import { GRADES } from "./Fixes";

const PAGE = 40;

export function RulesView(): VNode {
  const { state } = usePage();
  const rules = useResult({ call: "rules" }).value;
  if (!rules) {
    return <p class="empty">Working…</p>;
  }
  const rule = rules.find((one) => one.rule === state.rule);
  return rule ? <RulePage rule={rule} /> : <Search rules={rules} />;
}

function Search({ rules }: { rules: readonly Rule[] }): VNode {
  const { state, edit } = usePage();
  const [most, setMost] = useState(PAGE);
  const words = state.search.toLowerCase().split(/\s+/);
  const hasAll = (...texts: (string | undefined)[]): boolean =>
    words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
  const byHeading = rules.filter((one) => hasAll(one.rule, one.errno, one.headline));
  const byBody = rules.filter((one) =>
    hasAll(one.rule, one.errno, one.headline, one.why, one.source),
  );
  const found = [...new Set([...byHeading, ...byBody])];
  return (
    <div class="stack">
      {state.rule && <p class="notice error">There is no rule {state.rule.slice(0, 80)}.</p>}
      <label class="field">
        <span>Search the rules</span>
        <input
          type="search"
          placeholder="EINVAL, precise_ip, coresight, …"
          value={state.search}
          onInput={({ currentTarget }) => edit({ search: currentTarget.value, rule: "" })}
        />
      </label>
      <p role="status" class="quiet">
        {found.length} of {rules.length} rules
      </p>
      <ul class="rules">
        {found.slice(0, most).map(({ rule, severity, errno, headline }) => (
          <li key={rule}>
            <p class="labels">
              <Badge tone={severity}>{errno ?? severity}</Badge> <RuleLink rule={rule} />
            </p>
            <p>{headline}</p>
          </li>
        ))}
      </ul>
      {found.length > most && (
        <p>
          <button type="button" onClick={() => setMost(found.length)}>
            Show all {found.length}
          </button>
        </p>
      )}
    </div>
  );
}

function RulePage({ rule }: { rule: Rule }): VNode {
  const examples = (all: Rule["fires"]): VNode[] =>
    all.map(({ request, machine }) => (
      <>
        <code>{request}</code> <span class="quiet">on {machine}</span>
      </>
    ));
  const ifAny = (text: string): string[] => (text ? [text] : []);
  return (
    <article class="stack">
      <div class="row spread">
        <Link to={{ view: "rules" }} href="#view=rules">
          All rules
        </Link>
        <CopyButton
          text={() => linkTo({ ...FIRST_VISIT, rule: rule.rule })}
          label="Copy this rule's link"
        />
      </div>
      <div class={`banner ${rule.severity}`}>
        <p class="labels">
          <Badge tone={rule.severity}>{rule.errno ?? rule.severity}</Badge> <code>{rule.rule}</code>
        </p>
        <h2>{rule.headline}</h2>
      </div>
      <p>{rule.why}</p>
      {rule.harms_kernel && <p class="notice warning">Such a request can harm the kernel.</p>}
      <dl class="card">
        <Detail name="Help" lines={ifAny(rule.help)} />
        <Detail
          name="Fixes"
          lines={rule.fixes.map(({ grade, summary }) => (
            <>
              {summary} <span class="tag">{GRADES[grade]}</span>
            </>
          ))}
        />
        <Detail
          name="When"
          lines={ifAny(rule.when).map((when) => (
            <code key={0}>{when}</code>
          ))}
        />
        <Detail name="Fires for" lines={examples(rule.fires)} />
        <Detail name="Silent for" lines={examples(rule.silent)} />
        <Detail name="Source" lines={ifAny(rule.source)} />
        <Detail
          name="Support"
          lines={[
            rule.recorded
              ? "A real kernel's recording exercises it."
              : "Only the source supports it.",
          ]}
        />
      </dl>
    </article>
  );
}
