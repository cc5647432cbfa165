// The address's fragment. Links are mailed and kept, so every later page must read this form.
import { bundledWith, OWN, SECOND } from "./machines";
import { FIRST_VISIT, type State, VIEWS } from "./state";

/** TEXT_BYTES of docs/limits.md. */
const MOST_BYTES = 16 << 20;
const PLAIN = ["view", "rule", "search"] as const;
const PACKED = [
  "question",
  "machine",
  "capture",
  "other",
  "secondCapture",
  "caller",
  "paranoid",
  "perf",
  "pmu",
] as const;

export async function fragmentOf(state: State): Promise<string> {
  const fragment = new URLSearchParams();
  for (const key of PLAIN) {
    if (state[key] !== FIRST_VISIT[key] && (key !== "view" || !state.rule)) {
      fragment.set(key, state[key]);
    }
  }
  // A capture that is not in use is not passed on.
  const used = [state.machine, state.other];
  const shared: State = {
    ...state,
    capture: used.includes(OWN) ? state.capture : "",
    secondCapture: used.includes(SECOND) ? state.secondCapture : "",
  };
  if (state.assume.length > 0 || PACKED.some((key) => shared[key] !== FIRST_VISIT[key])) {
    const kept = [...PACKED, "assume" as const].filter((key) => shared[key].length > 0);
    fragment.set("q", await pack(JSON.stringify(shared, kept)));
  }
  return fragment.toString();
}

/** Throws an error whose message is for the user. */
export async function stateOf(text: string): Promise<State> {
  const fragment = new URLSearchParams(text);
  const packed = fragment.get("q");
  const rule = fragment.get("rule") ?? "";
  const view = rule ? "rules" : (fragment.get("view") ?? "");
  return {
    ...(packed === null ? FIRST_VISIT : checked(await unpack(packed))),
    view: Object.hasOwn(VIEWS, view) ? (view as State["view"]) : FIRST_VISIT.view,
    rule,
    search: fragment.get("search") ?? "",
  };
}

function checked(json: unknown): State {
  const given = new Map<string, unknown>(Object.entries(json ?? {}));
  const assume = given.get("assume") ?? [];
  if (!Array.isArray(assume) || !assume.every(isPair)) {
    throw new Error("its assumptions are not pairs of a fact and a value");
  }
  const state = { ...FIRST_VISIT, assume };
  for (const key of PACKED) {
    const value = given.get(key) ?? state[key];
    if (typeof value !== "string") {
      throw new Error(`its ${key} is not text`);
    }
    state[key] = value;
  }
  const unknown = [state.machine, state.other || OWN].find(
    (id) => id !== OWN && id !== SECOND && !bundledWith(id),
  );
  if (unknown !== undefined) {
    throw new Error(`this page has no machine '${unknown.slice(0, 80)}'; a newer one may`);
  }
  return state;
}

function isPair(item: unknown): item is [string, string] {
  return Array.isArray(item) && item.length === 2 && item.every((part) => typeof part === "string");
}

async function pack(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function unpack(packed: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, out) {
      size += piece.length;
      if (size > MOST_BYTES) {
        out.error();
      } else {
        out.enqueue(piece);
      }
    },
  });
  try {
    // A sentence's full stop or bracket often sticks to a link.
    const bare = packed.replace(/[^\w-]/g, "");
    const bytes = atob(bare.replaceAll("-", "+").replaceAll("_", "/"));
    const text = new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limit);
    return await new Response(text).json();
  } catch (cause) {
    throw new Error(
      size > MOST_BYTES
        ? `it expands to more than ${MOST_BYTES >> 20} MiB (the limit TEXT_BYTES)`
        : "it is cut short or damaged, as when a mail program breaks a long line",
      { cause },
    );
  }
}
