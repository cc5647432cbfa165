import type { VNode } from "preact";

interface Props {
  readonly label: string;
  readonly value: string;
  readonly options: readonly (readonly [value: string, text: string])[];
  readonly onChange: (value: string) => void;
}

/** A value that is none of the options, as a fix or a link may give, is added to them. */
export function Select({ label, value, options, onChange }: Props): VNode {
  const all = options.some(([one]) => one === value) ? options : [...options, [value, value]];
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {all.map(([one, text]) => (
          <option key={one} value={one}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
