import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Answer, isProblem, type Problem, type Row } from "../engine/api";
import { engine } from "../engine/engine";
import { useStable } from "../engine/useResult";
import { showView } from "../parts/Link";
import { Scrolling } from "../parts/Scrolling";
import { Badge, VerdictBadge } from "../parts/Verdicts";
import { BUNDLED, bundledWith, describe, machineWith, OWN } from "../state/machines";
import { asked, usePage } from "../state/state";

type Rows = ReadonlyMap<string, Row | Problem>;

export function MatrixView(): VNode {
  const { state, go } = usePage();
  const ids = [...(state.capture ? [OWN] : []), ...BUNDLED.map(({ id }) => id)];
  const rows = useRows(ids);
  if (!/\S/.test(state.question)) {
    return <p class="empty">Type some events or a perf command, to see them on every machine.</p>;
  }
  const answered = [...rows.values()].filter((row): row is Row => !isProblem(row));
  const accepted = answered.filter(({ answer }) => answer.verdict === "accepted").length;
  // The events of a command differ from machine to machine.
  const written = answered.find(({ answer }) => answer.read_as === "events")?.cells ?? [];
  const columns = written.length > 1 ? written.map(({ name }) => name) : [];
  return (
    <div class="stack" aria-busy={rows.size < ids.length}>
      <h2>
        Accepted on {accepted} of {ids.length} machines{rows.size < ids.length && ", so far"}
      </h2>
      {!state.paranoid && (
        <p class="quiet small">
          Each is at its own paranoid level. Set one level, or another caller, to compare the rest.
        </p>
      )}
      <Scrolling label="Verdicts by machine">
        <table class={columns.length > 0 ? "matrix" : "matrix list"}>
          <thead>
            <tr>
              <th scope="col">Machine</th>
              {columns.map((name) => (
                <th key={name} scope="col">
                  <code>{name}</code>
                </th>
              ))}
              {columns.length === 0 && <th scope="col">Verdict</th>}
              {columns.length === 0 && <th scope="col">Why</th>}
            </tr>
          </thead>
          <tbody>
            {ids.map((id) => (
              <tr key={id}>
                <th scope="row">
                  <button
                    type="button"
                    class="plain"
                    onClick={() => {
                      go({ machine: id, assume: [], view: "answer" });
                      showView();
                    }}
                  >
                    {describe(id)}
                  </button>{" "}
                  {bundledWith(id)?.origin === "derived" && <span class="tag">derived</span>}
                </th>
                <Cells row={rows.get(id)} columns={columns} />
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </div>
  );
}

function Cells({ row, columns }: { row: Row | Problem | undefined; columns: string[] }): VNode {
  if (!row || isProblem(row)) {
    return (
      <td colSpan={columns.length || 2} class="quiet small">
        {row && <Badge tone="warning">bad input</Badge>} {row?.error ?? "…"}
      </td>
    );
  } else if (columns.length === 0) {
    return (
      <>
        <td>
          <VerdictBadge of={row.answer} />
        </td>
        <td class="quiet small">{reason(row.answer)}</td>
      </>
    );
  }
  return (
    <>
      {columns.map((name) => {
        const cell = row.cells.find((one) => one.name === name);
        return <td key={name}>{cell && <VerdictBadge of={cell} />}</td>;
      })}
    </>
  );
}

export function reason({ verdict, missing = [], findings }: Answer): string {
  return verdict === "unknown" && missing.length > 0
    ? `depends on ${missing.map(({ fact }) => fact).join(", ")}`
    : (findings.find(({ severity }) => severity !== "note")?.message ?? "");
}

/** Asks one machine after another, so that the main answer never waits for more than one. */
function useRows(ids: readonly string[]): Rows {
  const { state } = usePage();
  const calls = useStable(
    ids.map((id) => ({
      call: "row" as const,
      machine: machineWith(id, state),
      texts: asked(state),
    })),
  );
  const [done, setDone] = useState<{ calls: unknown; rows: Rows }>();
  useEffect(() => {
    const control = new AbortController();
    async function fill(): Promise<void> {
      const rows = new Map<string, Row | Problem>();
      for (const call of calls) {
        rows.set(call.machine?.name ?? "", await engine.ask(call, control.signal));
        setDone({ calls, rows: new Map(rows) });
      }
    }
    if (/\S/.test(state.question)) {
      void fill();
    }
    return () => control.abort();
  }, [calls]);
  return done?.calls === calls ? done.rows : new Map();
}
