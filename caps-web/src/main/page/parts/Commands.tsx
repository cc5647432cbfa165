import type { VNode } from "preact";

/** Lines for a shell. Their prompts are drawn by the style, so that a selection leaves them out. */
export function Commands({ lines }: { lines: readonly string[] }): VNode {
  return (
    <pre class="commands">
      {lines.map((line, index) => (
        <span key={index} class={/^[#-]/.test(line) ? "" : "prompt"}>
          {line}
          {"\n"}
        </span>
      ))}
    </pre>
  );
}
