import type { ComponentChildren, VNode } from "preact";
import { type State, usePage } from "../state/state";

interface Props {
  readonly to: Partial<State>;
  /** Where it leads in a new tab. A click keeps the question and the machine too. */
  readonly href: string;
  readonly current?: boolean;
  readonly children: ComponentChildren;
}

export function Link({ to, href, current, children }: Props): VNode {
  const { go } = usePage();
  return (
    <a
      href={href}
      aria-current={current ? "page" : undefined}
      onClick={(event) => {
        if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
          event.preventDefault();
          go(to);
          if (current === undefined) {
            showView();
          }
        }
      }}
    >
      {children}
    </a>
  );
}

export function RuleLink({ rule }: { rule: string }): VNode {
  return (
    <Link to={{ view: "rules", rule, search: "" }} href={`#rule=${encodeURIComponent(rule)}`}>
      <code>{rule}</code>
    </Link>
  );
}

/** For a control that replaces the view that it is in, and so would lose the focus. */
export function showView(): void {
  const view = document.getElementById("view");
  view?.focus({ preventScroll: true });
  const top = view?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 2) {
    view?.parentElement?.scrollIntoView();
  }
}
