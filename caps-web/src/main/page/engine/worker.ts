// Takes the WebAssembly as its first message, and then answers each call with JSON.
import { type Call, isProblem, type Machine } from "./api";
import { instantiate, type Service } from "./wasm";

export type Reply = { json: string } | { crash: string } | { unsupported: true };

const loaded = new Map<string, Machine>();
let started: Promise<Service> | undefined;

onmessage = ({ data }: MessageEvent<string | Call>) => {
  if (typeof data === "string") {
    started = instantiate(data);
    started.catch(() => postMessage({ unsupported: true } satisfies Reply));
    return;
  }
  started
    ?.then((service) => postMessage({ json: answer(service, data) } satisfies Reply))
    .catch((crash: unknown) => postMessage({ crash: String(crash) } satisfies Reply));
};

function answer(service: Service, call: Call): string {
  for (const role of ["machine", "other"] as const) {
    const machine = call[role];
    const result = machine ? load(service, machine) : {};
    if (isProblem(result)) {
      return JSON.stringify({ ...result, of: role });
    }
  }
  const names = { machine: call.machine?.name ?? "", other: call.other?.name ?? "" };
  return service({ ...call.texts, ...names, call: call.call }, call.file);
}

function load(service: Service, machine: Machine): object {
  const known = loaded.get(machine.name);
  if (
    known?.capture === machine.capture &&
    JSON.stringify(known.assume) === JSON.stringify(machine.assume)
  ) {
    return {};
  }
  const result = JSON.parse(
    service({
      call: "load",
      machine: machine.name,
      capture: machine.capture,
      ...Object.fromEntries(machine.assume.map(([fact, value]) => [`assume ${fact}`, value])),
    }),
  ) as object;
  if (!isProblem(result)) {
    loaded.set(machine.name, machine);
  }
  return result;
}
