import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { env } from "node:process";
import { fileURLToPath, URL } from "node:url";
import { deflateSync, gunzipSync } from "node:zlib";

export const BROWSER = {
  executablePath: env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
};

/** Returns the path of a file of the repository. */
export const at = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

export const PAGE = at("caps-web/target/pmucaps.html");

export function read(path) {
  const bytes = readFileSync(at(path));
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

export const linesOf = (path) => read(path).trimEnd().split("\n");

/** Writes a link's fragment as docs/page.md describes it, with none of the page's code. */
export function fragment({ view = "answer", ...state }) {
  return `#view=${view}&q=${deflateSync(JSON.stringify(state)).toString("base64url")}`;
}

/** Returns each recorded command of a machine, with the capture that it is judged on. */
export function recordedCommands(machine) {
  const captures = Object.fromEntries(
    ["user", "root"].map((who) => [who, read(`fixtures/commands/${machine}.${who}.txt.gz`)]),
  );
  return linesOf(`fixtures/commands/${machine}.jsonl.gz`)
    .map((line) => JSON.parse(line))
    .map((run) => ({
      ...run,
      capture: captures[run.command.startsWith("sudo") ? "root" : "user"],
    }));
}
