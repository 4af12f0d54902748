// Runs before the page's own scripts under `lavish check`, which calls the audit and reads its result.

import { collectPositions } from "../core/locate/positions.ts";
import { audit } from "../features/audit/audit.ts";
import { startForms } from "../features/forms/index.ts";
import { startStorage } from "../features/storage/index.ts";

const discard = () => {};

document.currentScript?.remove();
collectPositions(false);
// The page's scripts may use storage and window.lavish, as they can under review.
startStorage(discard);
startForms(discard, { isAgentRunning: () => false, isRestoring: () => false, spendPress: discard });
Object.defineProperty(window, "lavishAudit", { value: () => audit() });
