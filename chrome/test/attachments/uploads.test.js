import { expect, test } from "vitest";
import { Uploads } from "../../src/attachments/uploads.ts";
import { signal } from "../../src/core/signals.ts";
import { freshBrowser, openTab } from "../support.js";

/** The problem with each image of a note, as a tab sees it that did not attach them. */
function problemsOf(...sizes) {
  freshBrowser();
  const imageLimits = signal({ bytes: 100, per_note: 4, bytes_per_note: 250 });
  const uploads = new Uploads({ ...openTab(), review: { imageLimits } });
  const images = sizes.map((size, i) => ({ upload: `image-${i}`, name: "a.png", type: "image/png", size }));
  return images.map((image) => uploads.problemWith(image, images));
}

test("an image that is too large uses up none of a note's limits", () => {
  const [large, ...small] = problemsOf(900, 1, 1, 1, 1);
  expect(large).toMatch(/^too large/);
  expect(small).toEqual([undefined, undefined, undefined, undefined]);
});

test("an image that does not fit leaves its room to the next", () => {
  const [together, tooMany] = [expect.stringMatching(/together$/), expect.stringMatching(/at most 4 images$/)];
  expect(problemsOf(100, 100, 100, 20, 20, 1)).toEqual([undefined, undefined, together, undefined, undefined, tooMany]);
});
