// Written by `lavish setup hooks`, which replaces any edit. It tells each OpenCode session about Lavish.
import { execFile } from "node:child_process";

const [program, ...args] = ["lavish"];
const bySession = new Map();

/** OpenCode asks before every request to the model, so Lavish is run once a session. */
function context(session, cwd) {
  const key = `${session} ${cwd}`;
  if (!bySession.has(key)) {
    const run = (done) =>
      execFile(program, args, { cwd, timeout: 10_000 }, (error, text) => done(error ? "" : text)).stdin.end();
    bySession.set(
      key,
      new Promise(run).catch(() => ""),
    );
  }
  return bySession.get(key);
}

export default {
  id: "lavish",
  // OpenCode 2
  async setup(ctx) {
    await ctx.session.hook("context", async (event) => {
      const text = await context(event.sessionID, ctx.location.directory);
      if (text) event.system.push({ type: "text", text });
    });
  },
  // OpenCode 1
  server: async ({ directory }) => ({
    async "experimental.chat.system.transform"(input, output) {
      const text = await context(input.sessionID, directory);
      if (text) output.system.push(text);
    },
  }),
};
