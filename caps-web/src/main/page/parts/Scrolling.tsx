import type { ComponentChildren, VNode } from "preact";

/** For a table that may be wider than the screen. The keyboard can scroll it. */
export function Scrolling(props: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="scrolling" role="group" aria-label={props.label} tabIndex={0}>
      {props.children}
    </div>
  );
}
