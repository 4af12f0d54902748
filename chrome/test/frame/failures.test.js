import { expect, test, vi } from "vitest";
import { signal } from "../../src/core/signals.ts";
import { Failures } from "../../src/frame/failures.ts";
import { freshBrowser } from "../support.js";

test("the newest failure is named first", async () => {
  freshBrowser();
  const strays = signal([]);
  const { found } = new Failures({
    boot: {},
    api: { post: async (_, { names }) => ({ causes: names }) },
    connection: { isOpen: signal(true) },
    review: { unreadable: signal([]) },
    artifact: { page: signal("plan.html"), silentPage: signal(), shown: signal(), isLoading: signal(false) },
    resources: { files: signal(new Map()), strays },
    retries: { trouble: signal() },
  });
  for (const more of [["/a", "/b"], ["/c"], ["/d"]]) {
    strays.value = [...strays.value, ...more];
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(found.value.causes).toEqual(["/d", "/c", "/a", "/b"]);
});
