// Puts the page, its worker, the WebAssembly and the bundled machines into target/pmucaps.html.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const PAGE = "src/main/page";
/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
function bundle(entry, define = {}) {
  const built = buildSync({
    entryPoints: [`${PAGE}/${entry}`],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    define,
  });
  return built.outputFiles.map((file) => file.text).join("");
}

/** @param {string} text */
const allowing = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** @type {{id: string, folder: string}[]} */
const machines = JSON.parse(read(`${PAGE}/state/machines.json`));
const style = bundle("style/page.css");
const script = bundle("main.tsx", {
  BUILT: JSON.stringify({
    version: argv[2] ?? "",
    worker: bundle("engine/worker.ts"),
    captureScript: read("../caps-core/src/main/resources/org/pmucaps/input/capture/capture.sh"),
    captures: Object.fromEntries(
      machines.map(({ id, folder }) => [id, read(`../fixtures/${folder}/${id}.txt`)]),
    ),
  }),
});

/** @type {Record<string, string>} */
const parts = {
  licence: read("node_modules/preact/LICENSE"),
  policy: [
    "default-src 'none'",
    `script-src ${allowing(script)} 'wasm-unsafe-eval'`,
    `style-src ${allowing(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  style: `<style>${style}</style>`,
  wasm: gzipSync(readFileSync("target/pmucaps.wasm"), { level: 9 }).toString("base64"),
  script: `<script>${script}</script>`,
};
writeFileSync(
  "target/pmucaps.html",
  read(`${PAGE}/index.html`).replace(
    /(?:<!-- )?\{\{(\w+)\}\}(?: -->)?/g,
    (_, name) => parts[name] ?? "",
  ),
);
