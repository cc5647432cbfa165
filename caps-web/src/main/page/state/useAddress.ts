import { useEffect, useRef, useState } from "preact/hooks";
import { fragmentOf, stateOf } from "./link";
import { FIRST_VISIT, type Page, type State } from "./state";

/** Chromium takes no longer address. */
export const LONGEST_ADDRESS = 2_000_000;

/** Browsers limit how often the address may change. */
const PAUSE_MS = 120;

export interface Address extends Page {
  /** False until the fragment has been read. */
  readonly ready: boolean;
  readonly length: number;
  readonly problem: string;
}

export async function linkTo(state: State): Promise<string> {
  const fragment = await fragmentOf(state);
  return location.href.replace(/#.*/s, "") + (fragment && `#${fragment}`);
}

/** Keeps the page's state and its address in step. */
export function useAddress(): Address {
  const [shown, setShown] = useState({ state: FIRST_VISIT, ready: false, problem: "" });
  const [length, setLength] = useState(0);
  const own = useRef({ state: FIRST_VISIT, timer: 0, writing: Promise.resolve() }).current;

  function show(state: State, problem = ""): void {
    own.state = state;
    setShown({ state, ready: true, problem });
  }

  function write(state: State, how: "pushState" | "replaceState"): void {
    clearTimeout(own.timer);
    own.timer = 0;
    own.writing = own.writing.then(async () => {
      const link = await linkTo(state);
      setLength(link.length);
      history[how](null, "", link.length > LONGEST_ADDRESS ? await linkTo(FIRST_VISIT) : link);
    });
  }

  useEffect(() => {
    function read(): void {
      clearTimeout(own.timer);
      own.timer = 0;
      setLength(location.href.length);
      stateOf(location.hash.slice(1)).then(
        // An address has no capture that is not in use, and it must not be lost for that.
        (state) =>
          show({
            ...state,
            capture: state.capture || own.state.capture,
            secondCapture: state.secondCapture || own.state.secondCapture,
          }),
        (error: unknown) => show(own.state, (error as Error).message),
      );
    }
    read();
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  }, []);

  useEffect(() => {
    onbeforeunload = length > LONGEST_ADDRESS ? (event) => event.preventDefault() : null;
  }, [length]);

  return {
    ...shown,
    length,
    edit(change) {
      show({ ...own.state, ...change });
      own.timer ||= setTimeout(() => write(own.state, "replaceState"), PAUSE_MS);
    },
    go(change) {
      if (own.timer !== 0) {
        write(own.state, "replaceState");
      }
      show({ ...own.state, rule: "", ...change });
      write(own.state, "pushState");
    },
  };
}
