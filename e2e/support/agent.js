import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const project = fileURLToPath(new URL("../..", import.meta.url));
export const example = (name) => readFileSync(join(project, "examples", name), "utf8");
export const examplePlan = example("plan.html");

let portsUsed = 0;

/** A free port below the ephemeral range, in this worker's own block: nothing takes it during a restart. */
export async function freePort() {
  for (;;) {
    const port = 21000 + Number(process.env.TEST_PARALLEL_INDEX ?? 9) * 500 + ((process.pid + portsUsed++) % 500);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
      await once(server.close(), "close");
      return port;
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
}

/** The agent's side: the built binary, with a folder, a home, a state folder and a port of its own. */
export class Agent {
  binary = "bin/lavish";
  #running = new Set();

  static async create() {
    const agent = new Agent();
    agent.scratch = realpathSync(mkdtempSync(join(tmpdir(), "lavish-")));
    agent.dir = join(agent.scratch, "app");
    agent.port = await freePort();
    agent.env = {
      PATH: process.env.PATH,
      HOME: join(agent.scratch, "home"),
      LAVISH_AXI_PORT: String(agent.port),
      LAVISH_AXI_TAILSCALE_SOCKET: "off",
      // So that a test which forgets to start a backend publishes nowhere.
      LAVISH_AXI_HTML_APP_API_URL: `http://127.0.0.1:${agent.port}/no-backend`,
    };
    mkdirSync(agent.dir);
    return agent;
  }

  write(name, content) {
    mkdirSync(dirname(join(this.dir, name)), { recursive: true });
    writeFileSync(join(this.dir, name), content);
  }

  read(name) {
    return readFileSync(join(this.dir, name), "utf8");
  }

  edit(name, from, to) {
    const source = this.read(name);
    if (!source.includes(from)) throw new Error(`${name} does not hold ${from}`);
    this.write(
      name,
      source.replace(from, () => to),
    );
  }

  /** The line of the file on which a piece of source starts. It must stand there exactly once. */
  lineOf(name, piece) {
    const parts = this.read(name).split(piece);
    if (parts.length !== 2) throw new Error(`${name} holds ${piece} ${parts.length - 1} times`);
    return parts[0].split("\n").length;
  }

  /** Starts a command. `waiting` resolves at its first line on stderr, and `done` when it exits. */
  start(...args) {
    const child = spawn(resolve(project, this.binary), args, { cwd: this.dir, env: this.env });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    this.#running.add(child);
    const done = once(child, "close").then(([status]) => {
      this.#running.delete(child);
      return { status, ...output };
    });
    return { child, done, waiting: once(child.stderr, "data") };
  }

  run(...args) {
    return this.start(...args).done;
  }

  async json(...args) {
    const { status, stdout, stderr } = await this.run(...args, "--json");
    if (status !== 0) throw new Error(`lavish ${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  async open(name, ...flags) {
    return (await this.json(name, "--no-open", ...flags)).session.url;
  }

  async notes(name, ...flags) {
    return (await this.json("poll", name, ...flags)).prompts;
  }

  script(name, source, ...flags) {
    this.write("script.js", source);
    return this.json("run", name, "--script", "script.js", ...flags);
  }

  /** Sends notes as a script would, with the link's token. */
  async post(url, body) {
    const { origin, pathname, searchParams } = new URL(url);
    const headers = { Authorization: `Bearer ${searchParams.get("t")}` };
    return fetch(`${origin}${pathname.replace("session", "api")}/prompts`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
  }

  async killServer() {
    const { pid } = await (await fetch(`http://127.0.0.1:${this.port}/health`)).json();
    process.kill(pid, "SIGKILL");
  }

  async dispose() {
    for (const child of this.#running) child.kill("SIGKILL");
    await this.run("stop");
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
