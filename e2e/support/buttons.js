// Finds the buttons of the review page, and watches what the second half of a double click does.

/** Runs in every document, before its own scripts. It reports through `window.reportEffect`. */
export function watchButtons(steppers) {
  // A frame that failed to load shows a page of the browser's own.
  if (location.protocol !== "http:") return;
  const buttons = "button, summary, a[href], input[type=checkbox]";
  const areas = ".card, .menu, .check-bar, .banner, .gate, .task, .editing, .reply, .issue, .sent, dialog";
  /** These come in sets, or are named by what people wrote, so they go by their kind. */
  const kinds = [
    ...[".pin", ".pin-note", ".option", ".change-head", ".opener", ".earlier-note", ".closing", ".pointer"],
    ...[".group-head button", ".chip .icon-button", ".kind-switch", ".secret button", ".thumbnail", "summary", "input"],
  ];

  function nameOf(button) {
    const kind = kinds.find((each) => button.matches(each));
    if (kind) return kind;
    const area = areas.split(", ").find((each) => button.closest(each));
    const label = (button.ariaLabel ?? button.textContent).replace(/[\d•]/g, "").trim();
    return area ? `${area} ${label}` : label;
  }

  function canBePressed(button) {
    const top = document.querySelector("dialog[open], :popover-open") ?? document;
    return top.contains(button) && button.checkVisibility() && !button.matches(":disabled, [data-busy]");
  }

  const all = () => [...document.querySelectorAll(buttons)];
  window.buttons = {
    /** Hidden and disabled ones too. */
    names: () => all().map(nameOf),
    pressable: () => all().filter(canBePressed).map(nameOf),
    find: (name) => all().find((button) => nameOf(button) === name && canBePressed(button)),
  };

  // `window.event` lasts through a listener and its microtasks, which tells its effects from those of timers and answers.
  function report(effect, event = window.event) {
    if (!(event instanceof MouseEvent) || event.detail !== 2) return;
    const button = event.composedPath().find((node) => node.matches?.(buttons)) ?? event.target.closest?.(buttons);
    if (!button || !steppers.includes(nameOf(button))) window.reportEffect(effect);
  }

  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => report("changed the page")).observe(document, everything);
  const waysOut = [
    [window, "fetch"],
    [window, "open"],
    [MessagePort.prototype, "postMessage"],
    [HTMLElement.prototype, "click"],
    [History.prototype, "back"],
  ];
  for (const [owner, name] of waysOut) {
    const original = owner[name];
    owner[name] = function (...args) {
      report(`called ${name}`);
      return original.apply(this, args);
    };
  }
  // What the browser does by itself: it moves the focus, follows a link, ticks a box or opens a menu.
  for (const type of ["mousedown", "click"]) {
    const check = (event) => event.defaultPrevented || report(`left its ${type} to the browser`, event);
    addEventListener(type, (event) => setTimeout(check, 0, event), true);
  }
}

/** Waits until no button is busy, and what has changed is drawn. */
export async function settle(page) {
  await page.waitForFunction(() => !document.querySelector("[data-busy]"));
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** The second half of a double click, wherever the pointer is. */
export async function clickAgain(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}
