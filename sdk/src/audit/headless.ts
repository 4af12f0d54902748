// Runs before the page's own scripts under `lavish check`, which calls the audit and reads its result.
import { takeAnswers } from "../forms/answers.ts";
import { collectPositions } from "../positions.ts";
import { lendStorage } from "../storage.ts";
import { audit } from "./audit.ts";

document.currentScript?.remove();
collectPositions(false);
lendStorage(() => {});
takeAnswers(
  () => {},
  () => false,
);
Object.defineProperty(window, "lavishAudit", { value: audit });
