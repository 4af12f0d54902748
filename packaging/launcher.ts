// Runs the binary of this platform's package under the name of the command that was typed.
import { spawn } from "node:child_process";
import { constants } from "node:os";

/** The build fills these in. */
declare const COMMAND: string;
declare const PACKAGE: string;

function fail(message: string): never {
  console.log(`error: ${JSON.stringify(message)}\ncode: UNKNOWN`);
  console.log(`help[1]: Install ${PACKAGE} again with its optional dependencies`);
  process.exit(1);
}

const platform = `${PACKAGE}-${process.platform}-${process.arch}`;
let binary: string;
try {
  binary = require.resolve(`${platform}/lavish${process.platform === "win32" ? ".exe" : ""}`);
} catch {
  const needs = process.platform === "linux" ? ", and needs a system with glibc" : "";
  fail(`the package ${platform} is not installed${needs}`);
}

const env = { ...process.env, LAVISH_AXI_LAUNCHER: String(process.pid) };
const child = spawn(binary, process.argv.slice(2), { argv0: COMMAND, stdio: "inherit", env });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`${binary} did not start: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
