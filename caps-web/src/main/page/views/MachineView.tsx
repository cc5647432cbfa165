import type { VNode } from "preact";
import type { Overview, PmuKind } from "../engine/api";
import type { Result } from "../engine/useResult";
import { Findings } from "../parts/Findings";
import { Link } from "../parts/Link";
import { Badge, toneOf } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";

const ABILITIES: Readonly<Record<string, string>> = {
  "user-space": "Its own user space",
  kernel: "The kernel",
  "cpu-wide": "Whole CPUs",
  "hardware-counting": "Hardware counts",
  "hardware-sampling": "Hardware samples",
};
const ANSWERS = { accepted: "yes", refused: "no", unknown: "unknown" };
const MOST_DRAWN = 32;
const MOST_KINDS = 200;

export function MachineView({ overview }: { overview: Result<Overview> }): VNode {
  if (!overview.value) {
    return <Waiting result={overview} />;
  }
  const { summary, abilities, kinds, hazards, facts } = overview.value;
  return (
    <div class="stack" aria-busy={overview.busy}>
      <h2>{summary.replace(/, caller .*/, "")}</h2>
      <h3>What the caller may measure</h3>
      <ul class="card abilities">
        {abilities.map((ability) => (
          <li key={ability.id}>
            <strong>{ABILITIES[ability.id] ?? ability.id}</strong>
            <Badge tone={toneOf(ability)}>{ANSWERS[ability.verdict]}</Badge>
            <span class="quiet">{ability.obstacle}</span>
          </li>
        ))}
      </ul>
      <Pmus title="The CPUs' own PMUs" kinds={kinds.filter((kind) => kind.core)} />
      <Pmus title="Other PMUs" kinds={kinds.filter((kind) => !kind.core && !kind.system)} />
      <Pmus title="PMUs of the whole system" kinds={kinds.filter((kind) => kind.system)} />
      {hazards.length > 0 && <h3>Worth knowing</h3>}
      <Findings findings={hazards} />
      <details>
        <summary>Every fact, with its evidence</summary>
        <table class="list">
          <tbody>
            {facts.map(({ name, value, evidence }) => (
              <tr key={name}>
                <th scope="row">
                  <code>{name}</code>
                </th>
                <td>{value}</td>
                <td class="quiet">{evidence}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </div>
  );
}

function Pmus({ title, kinds }: { title: string; kinds: readonly PmuKind[] }): VNode | null {
  return kinds.length === 0 ? null : (
    <>
      <h3>{title}</h3>
      <div class="tiles">
        {kinds.slice(0, MOST_KINDS).map((kind) => (
          <Tile key={kind.kind} pmu={kind} />
        ))}
      </div>
      {kinds.length > MOST_KINDS && <p>And {kinds.length - MOST_KINDS} more.</p>}
    </>
  );
}

function Tile({ pmu }: { pmu: PmuKind }): VNode {
  const { counters = 0, cpus = 0 } = pmu;
  return (
    <article class="card pmu">
      <p>
        <strong>
          <code>{pmu.kind}</code>
        </strong>{" "}
        {pmu.pmus > 1 && <span class="tag">× {pmu.pmus}</span>}
      </p>
      <p class="small">{pmu.about}</p>
      {counters > 0 && (
        <p class="small">
          <span class="counters" aria-hidden="true">
            {Array.from({ length: Math.min(counters, MOST_DRAWN) }, (_, index) => (
              <span key={index} />
            ))}
          </span>{" "}
          {count(counters, pmu.core ? "general counter" : "counter")}
        </p>
      )}
      {pmu.fixed.map(({ name, value }) => (
        <p key={name} class="small">
          Acts as if <code>{`${name}=${value}`}</code>
        </p>
      ))}
      <p class="small quiet">
        {cpus > 0 && `${count(cpus, "CPU")} · `}
        {pmu.events > 0 && count(pmu.events, "named event")}
        {pmu.events > 0 && pmu.terms > 0 && " · "}
        {pmu.terms > 0 && (
          <Link to={{ view: "bits", pmu: pmu.first }} href="#view=bits">
            {count(pmu.terms, "term")}
          </Link>
        )}
      </p>
    </article>
  );
}

function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}
