import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Call, isProblem, type Problem, type Results } from "./api";
import { engine } from "./engine";

export interface Result<Value> {
  /** While it is busy, these are the last call's, so that the page does not flicker. */
  readonly value?: Value;
  readonly problem?: Problem;
  readonly busy: boolean;
}

/** Makes a call whenever it differs from the one before. */
export function useResult<Name extends keyof Results>(
  wanted: Call<Name> | undefined,
): Result<Results[Name]> {
  const call = useStable(wanted);
  const [last, setLast] = useState<{ call: Call<Name>; result: Results[Name] | Problem }>();
  useLayoutEffect(() => {
    const control = new AbortController();
    if (call) {
      void engine.ask(call, control.signal).then((result) => setLast({ call, result }));
    } else {
      setLast(undefined);
    }
    return () => control.abort();
  }, [call]);
  const busy = call !== undefined && call !== last?.call;
  if (!call || !last) {
    return { busy };
  }
  return isProblem(last.result) ? { problem: last.result, busy } : { value: last.result, busy };
}

/** Returns the same object for as long as its contents are the same. */
export function useStable<Value>(value: Value): Value {
  const kept = useRef(value);
  if (!isEqual(kept.current, value)) {
    kept.current = value;
  }
  return kept.current;
}

function isEqual(one: unknown, other: unknown): boolean {
  if (!(one instanceof Object && other instanceof Object)) {
    return one === other;
  }
  return (
    Object.keys(one).length === Object.keys(other).length &&
    Object.entries(one).every(([key, value]) => isEqual(value, Reflect.get(other, key)))
  );
}
