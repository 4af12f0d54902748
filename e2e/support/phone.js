export const portrait = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const landscape = { ...portrait, viewport: { width: 844, height: 390 } };

/** Puts a finger on a locator's centre, and lifts it `dy` lower once `meanwhile` is done. */
export async function touch(page, target, { dy = 0, meanwhile } = {}) {
  const devtools = await page.context().newCDPSession(page);
  const box = await target.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const send = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x, y });
  for (let step = 1; dy && step <= 4; step++) await send("touchMove", { x, y: y + (dy * step) / 4 });
  await meanwhile?.();
  await send("touchEnd");
}

/** Taps twice on a locator's centre. The taps carry their own times, so a slow machine does not pull them apart. */
export async function doubleTap(page, target) {
  await target.hover();
  const devtools = await page.context().newCDPSession(page);
  const box = await target.boundingBox();
  const finger = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const start = Date.now() / 1000;
  for (const [step, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    const touchPoints = type === "touchStart" ? [finger] : [];
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + step * 0.06 });
  }
}

export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

export const shot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
