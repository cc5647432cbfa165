import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Missing } from "../engine/api";
import { PerfSelect } from "../parts/PerfSelect";
import { Select } from "../parts/Select";
import { assuming, usePage } from "../state/state";

const FOR_THE_COMMAND_LINE = /(; or |^)give --.*/;

/** A control for each fact that the capture lacks. One that has been assumed keeps its control. */
export function UnknownFacts({ missing }: { missing: readonly Missing[] }): VNode | null {
  const { state, go } = usePage();
  const seen = useRef(new Map<string, Missing>()).current;
  missing.forEach((one) => seen.set(one.fact, one));
  const assumed = new Map(state.assume);
  const shown = [...seen.values()].filter((one) => missing.includes(one) || assumed.has(one.fact));
  const assume = (fact: string, value: string): void =>
    go({ assume: assuming(state, [[fact, value.trim()]]) });

  return shown.length === 0 ? null : (
    <div class="card facts">
      <h3>What is not known</h3>
      {shown.map(({ fact, how, values }) => (
        <div key={fact}>
          {how.includes("--perf") ? (
            <PerfSelect label={fact} />
          ) : !values ? (
            <code>{fact}</code>
          ) : values.length > 0 ? (
            <Select
              label={fact}
              value={assumed.get(fact) ?? ""}
              options={[["", "unknown"], ...values.map((one) => [one, `assume ${one}`] as const)]}
              onChange={(value) => assume(fact, value)}
            />
          ) : (
            <label class="field">
              <span>{fact}</span>
              <input
                placeholder="assume a value"
                defaultValue={assumed.get(fact) ?? ""}
                onChange={({ currentTarget }) => assume(fact, currentTarget.value)}
              />
            </label>
          )}
          <p class="quiet small">{how.replace(FOR_THE_COMMAND_LINE, "")}</p>
        </div>
      ))}
    </div>
  );
}
