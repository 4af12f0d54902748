import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Gesture } from "../src/gesture.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a gesture lasts through a short pause, and ends after a longer one", async () => {
  const [tell, ended] = [vi.fn(), vi.fn()];
  const gesture = new Gesture(tell);
  gesture.follow(true);
  void gesture.ended().then(ended);
  gesture.follow(false);
  await vi.advanceTimersByTimeAsync(300);
  gesture.follow(true);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(ended).not.toHaveBeenCalled();

  gesture.follow(false);
  await vi.advanceTimersByTimeAsync(1000);
  expect(ended).toHaveBeenCalled();
  expect(tell.mock.calls).toEqual([[true], [false]]);
});
