import type { Call, Problem, Results } from "./api";
import type { Reply } from "./worker";

interface Job {
  readonly call: Call;
  readonly signal: AbortSignal | undefined;
  readonly finish: (result: unknown) => void;
}

/** How long an answer that nobody wants any more may hold up the others. */
const PATIENCE_MS = 1000;

/** These could make a command look like another. One character each keeps the marks in place. */
const MISLEADING = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Their results go back into a box, and must stay as they are. */
const GIVES_INPUT: readonly Call["call"][] = ["readQuestion", "readCapture", "editBits"];

/** Runs calls in a worker, one at a time and the verdict first, and passes over those that have been aborted. */
class Engine {
  private wasm = "";
  private onUnsupported: () => void = () => undefined;
  private worker: Worker | undefined;
  private waiting: Job[] = [];
  private running: Job | undefined;

  start(wasm: string, onUnsupported: () => void): void {
    this.wasm = wasm;
    this.onUnsupported = onUnsupported;
    this.restart();
  }

  /** The promise of an aborted call never settles. */
  ask<Name extends keyof Results>(
    call: Call<Name>,
    signal?: AbortSignal,
  ): Promise<Results[Name] | Problem> {
    return new Promise((resolve) => {
      const job: Job = { call, signal, finish: resolve as Job["finish"] };
      signal?.addEventListener("abort", () => setTimeout(() => this.giveUp(job), PATIENCE_MS));
      this.waiting.push(job);
      // By then, all the calls of one drawing are waiting.
      queueMicrotask(() => this.next());
    });
  }

  private next(): void {
    this.waiting = this.waiting.filter((job) => !job.signal?.aborted);
    this.waiting.sort(
      (one, other) => Number(other.call.call === "check") - Number(one.call.call === "check"),
    );
    if (!this.running) {
      this.running = this.waiting.shift();
      if (this.running) {
        this.worker?.postMessage(this.running.call);
      }
    }
  }

  private receive(reply: Reply): void {
    const job = this.running;
    if ("unsupported" in reply) {
      this.worker?.terminate();
      this.onUnsupported();
    } else if ("crash" in reply) {
      job?.finish({
        error: `this was too much for the browser, or met a bug in pmucaps (${reply.crash})`,
      });
      this.restart();
    } else {
      if (job && !job.signal?.aborted) {
        const isInput = GIVES_INPUT.includes(job.call.call);
        job.finish(JSON.parse(reply.json, isInput ? undefined : visible));
      }
      this.running = undefined;
      this.next();
    }
  }

  private giveUp(job: Job): void {
    if (this.running === job) {
      this.restart();
    }
  }

  private restart(): void {
    this.worker?.terminate();
    const source = URL.createObjectURL(new Blob([BUILT.worker], { type: "text/javascript" }));
    this.worker = new Worker(source);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = this.onUnsupported;
    this.worker.postMessage(this.wasm);
    this.running = undefined;
    this.next();
  }
}

function visible(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(MISLEADING, "\ufffd") : value;
}

export const engine = new Engine();
