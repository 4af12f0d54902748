// Applies a save to the live page, so that it need not be loaded again.

import type { Feature } from "../../core/feature.ts";
import type { About, FromPage, Sender } from "../../protocol/index.ts";
import { makePatcher } from "./patch.ts";
import { reloadStylesheets } from "./styles.ts";

export interface PatchNeeds {
  about(): About;
  /** Whether the page is in a state that only a fresh load can undo. */
  mustReload(): boolean;
  /** Notes what is being read, and returns a function that brings it back after a change. */
  keepPlace(): (() => void) | undefined;
  /** The same for what the person has entered. */
  keepAnswers(): (() => void) | undefined;
  /** Called once a patch has changed and renumbered the elements. */
  afterPatch(): void;
}

export interface Patch extends Feature<"patch" | "restyle"> {
  /** Resolves when no stylesheet is being reloaded. */
  stylesSettled(): Promise<void>;
}

export function startPatch(send: Sender<FromPage>, needs: PatchNeeds): Patch {
  const apply = makePatcher();
  let restyling = Promise.resolve();
  return {
    stylesSettled: () => restyling,
    handlers: {
      patch(sources) {
        const returnToPlace = needs.keepPlace();
        const settleAnswers = needs.keepAnswers();
        const applied = needs.mustReload() ? undefined : apply(sources);
        if (applied) {
          settleAnswers?.();
          returnToPlace?.();
          needs.afterPatch();
        }
        send("patched", applied ? { ...needs.about(), ...applied } : null);
      },
      restyle() {
        restyling = restyling.then(async () => {
          const returnToPlace = needs.keepPlace();
          await reloadStylesheets();
          returnToPlace?.();
        });
      },
    },
  };
}
