import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "./agent.js";

export const nginx = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((dir) => join(dir, "nginx"))
  .find(existsSync);

/** Runs nginx with TLS in front of the agent's server, with the block that the manual gives. */
export async function startNginx(agent, location) {
  const [dir, port] = [join(agent.scratch, "nginx"), await freePort()];
  mkdirSync(dir);
  const subject = "-subj /CN=review.lavish.test -keyout key -out cert";
  execFileSync("openssl", `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 ${subject}`.split(" "), {
    cwd: dir,
    stdio: "ignore",
  });
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${dir};`);
  writeFileSync(
    join(dir, "conf"),
    `daemon off; master_process off; pid pid; events {}
    http { access_log off; ${folders.join(" ")}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate cert; ssl_certificate_key key;
        ${location.replace("4387", agent.port)} } }`,
  );
  const child = spawn(nginx, ["-p", dir, "-c", "conf", "-e", "stderr"], { stdio: ["ignore", "ignore", "inherit"] });
  await expect.poll(() => existsSync(join(dir, "pid"))).toBe(true);
  return { base: `https://review.lavish.test:${port}`, stop: () => child.kill() && once(child, "exit") };
}

/** A radio link to a port. When it drops, the server sees its connections end, and the browser sees only silence. */
export async function startRadio(target) {
  const [port, pairs] = [await freePort(), []];
  const server = createServer((near) => {
    const far = connect(target, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => {});
    near.pipe(far).pipe(near);
    near.once("data", (head) => pairs.push({ near, far, isSocket: head.includes("Upgrade: websocket") }));
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    port,
    drop() {
      for (const { near, far } of pairs.filter(({ isSocket }) => isSocket)) far.unpipe(near).destroy();
    },
    stop() {
      server.close();
      for (const { near, far } of pairs) for (const end of [near, far]) end.destroy();
    },
  };
}
