import type { VNode } from "preact";
import { useState } from "preact/hooks";

const SHOWN_MS = 2000;

interface Props {
  readonly text: string | (() => Promise<string>);
  readonly label?: string;
  readonly primary?: boolean;
}

export function CopyButton({ text, label = "Copy", primary }: Props): VNode {
  const [said, say] = useState("");
  async function onClick(): Promise<void> {
    say((await copy(typeof text === "string" ? text : await text())) ? "Copied" : "Cannot copy");
    setTimeout(() => say(""), SHOWN_MS);
  }
  return (
    <button type="button" class={primary ? "primary" : ""} onClick={() => void onClick()}>
      <span aria-live="polite">{said || label}</span>
    </button>
  );
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page from a host without TLS has no navigator.clipboard.
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    return document.execCommand("copy");
  }
}
