import { render } from "preact";
import { App } from "./App";
import { engine } from "./engine/engine";

/** A module that declares one empty struct. */
const NEEDS_GC = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0]);

const unsupported = document.getElementById("unsupported");
const page = document.getElementById("page");

if (unsupported && page && "WebAssembly" in window && WebAssembly.validate(NEEDS_GC)) {
  unsupported.hidden = true;
  engine.start(document.getElementById("wasm")?.textContent ?? "", () => {
    render(null, page);
    unsupported.hidden = false;
  });
  render(<App />, page);
}
