import { createParts, start } from "./app.ts";
import type { Boot } from "./protocol.ts";
import { drawPage } from "./shell/views/page.ts";
import { actOnce } from "./ui/presses.ts";

const boot: Boot = JSON.parse(document.body.dataset.boot ?? "");
actOnce();
const parts = createParts(boot);
start(parts);
drawPage(parts);
