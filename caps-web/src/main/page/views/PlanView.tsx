import type { VNode } from "preact";
import type { Seat } from "../engine/api";
import { useResult } from "../engine/useResult";
import { Commands } from "../parts/Commands";
import { CopyButton } from "../parts/CopyButton";
import { Findings } from "../parts/Findings";
import { Scrolling } from "../parts/Scrolling";
import { VerdictBadge } from "../parts/Verdicts";
import { Waiting } from "../parts/Waiting";
import { chosenMachine } from "../state/machines";
import { asked, usePage } from "../state/state";

const MOST_LEFT_OUT = 20;

export function PlanView(): VNode {
  const { state } = usePage();
  const machine = chosenMachine(state);
  const result = useResult(
    machine && /\S/.test(state.question)
      ? { call: "plan", machine, texts: asked(state) }
      : undefined,
  );
  if (!result.value) {
    return <Waiting result={result} />;
  }
  const { headline, seats, commands, remarks, multiplexed_command, findings, left_out } =
    result.value;
  return (
    <div class="stack" aria-busy={result.busy}>
      <h2>{seats.length > 0 ? headline : "Nothing here can be counted"}</h2>
      {unique(seats.map((seat) => seat.pmu)).map((pmu) => (
        <Grid key={pmu} pmu={pmu} seats={seats.filter((seat) => seat.pmu === pmu)} />
      ))}
      {commands.length > 0 && (
        <Run
          title={
            commands.length > 1
              ? "A run for each pass gives whole counts"
              : "One run counts everything"
          }
          lines={commands}
          remarks={unique(remarks).filter((remark) => remark !== "")}
        />
      )}
      {multiplexed_command && (
        <Run
          title="One run gives estimates, scaled up from each share"
          lines={[multiplexed_command]}
          remarks={[]}
        />
      )}
      <Findings findings={findings} />
      {left_out.length > 0 && (
        <div class="card">
          <h3>No pass can hold these</h3>
          {left_out.slice(0, MOST_LEFT_OUT).map((verdict, index) => (
            <p key={index}>
              <VerdictBadge of={verdict} /> {verdict.headline}
              <br />
              <span class="quiet small">{verdict.findings[0]?.message}</span>
            </p>
          ))}
          {left_out.length > MOST_LEFT_OUT && <p>And {left_out.length - MOST_LEFT_OUT} more.</p>}
        </div>
      )}
    </div>
  );
}

function Grid({ pmu, seats }: { pmu: string; seats: readonly Seat[] }): VNode {
  const passes = unique(seats.map((seat) => seat.pass)).sort((one, other) => one - other);
  const counters = unique(seats.map((seat) => seat.counter)).sort((one, other) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  return (
    <Scrolling label={`Counters of ${pmu}`}>
      <table class="grid">
        <thead>
          <tr>
            <th scope="col">
              <code>{pmu}</code>
            </th>
            {passes.map((pass) => (
              <th key={pass} scope="col">
                Pass {pass + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counters.map((counter) => (
            <tr key={counter}>
              <th scope="row">{counter || "no counter"}</th>
              {passes.map((pass) => (
                <td key={pass}>
                  {seats
                    .filter((seat) => seat.pass === pass && seat.counter === counter)
                    .map((seat, index) => (
                      <code key={index} class="seat">
                        {seat.event}
                        {seat.added && " (added)"}
                      </code>
                    ))}
                </td>
              ))}
            </tr>
          ))}
          {seats.some((seat) => seat.share < 1) && (
            <tr>
              <th scope="row">if multiplexed</th>
              {passes.map((pass) => {
                const share = seats.find((seat) => seat.pass === pass)?.share ?? 0;
                return (
                  <td key={pass}>
                    <meter value={share} aria-label={`Share of pass ${pass + 1}`} />{" "}
                    {Math.round(100 * share)}%
                  </td>
                );
              })}
            </tr>
          )}
        </tbody>
      </table>
    </Scrolling>
  );
}

function Run(props: {
  title: string;
  lines: readonly string[];
  remarks: readonly string[];
}): VNode {
  return (
    <article class="card">
      <div class="row spread">
        <h3>{props.title}</h3>
        <CopyButton text={props.lines.join("\n")} />
      </div>
      <Commands lines={props.lines} />
      {props.remarks.map((remark) => (
        <p key={remark} class="small quiet">
          Note: {remark}
        </p>
      ))}
    </article>
  );
}

function unique<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}
