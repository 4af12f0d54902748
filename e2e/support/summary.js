import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";

const e2e = join(import.meta.dirname, "..");
const packages = join(e2e, "../chrome/whiteboard/node_modules");

/** Gives a blank page `trials`, bundled with the whiteboard's sources and packages, and Mermaid. */
export async function loadTrials(page, folder) {
  const bundle = join(folder, "trial.js");
  // The converter's parser is installed beside it.
  const besideConverter = join(realpathSync(join(packages, "@excalidraw/mermaid-to-excalidraw")), "../..");
  const flags = [
    "--bundle",
    "--conditions=production",
    "--log-level=error",
    `--define:process.env.NODE_ENV="production"`,
    `--outfile=${bundle}`,
  ];
  execFileSync("go", ["run", "github.com/evanw/esbuild/cmd/esbuild", "summary/trial.js", ...flags], {
    cwd: e2e,
    env: { ...process.env, NODE_PATH: [packages, besideConverter].join(":") },
  });
  // Excalidraw would fetch its fonts from the network, and falls back on the system's.
  await page.route("**", (route) => route.abort());
  await page.addScriptTag({ path: bundle });
  await page.addScriptTag({ path: join(e2e, "node_modules/mermaid/dist/mermaid.min.js") });
}
