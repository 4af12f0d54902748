import { isBox, isControl, isPristine } from "../../core/dom/controls.ts";
import { formOf, markedKey, questionAround } from "../../core/dom/questions.ts";
import { isSecret } from "../../core/dom/secrets.ts";
import type { KeptControl, Replacement } from "../../protocol/index.ts";
import { filesIn, isFileField, lostFiles, setFiles } from "./files.ts";
import { finderAmong, keysOfControls, restorable } from "./keys.ts";
import { choicesIn, enteredIn, isField, meaningOf } from "./meaning.ts";
import { announceValue, asRestored, noteDefault, resetField, setValues, valuesOf } from "./values.ts";

type Identity = Pick<KeptControl, "key" | "meaning" | "isUnique">;

export interface Controls {
  kept(): KeptControl[];
  enteredIn(scope: Element): KeptControl[];
  restore(kept: KeptControl[]): void;
  /** Like `restore`, but leaves alone each question that has been used or restored. */
  refill(kept: KeptControl[]): void;
  /** Puts a newer answer in place of an earlier one. A field that holds anything else is left alone. */
  replace(replacement: Replacement): void;
  /** Call it before a patch. The function that it returns keeps each answer with what it answered. */
  hold(): () => KeptControl[];
  /** The names of the files in an earlier `kept` that have found no field since. */
  filesLostSince(before: KeptControl[]): string[];
  /** The typed words and the choices in it that have found none. */
  entriesLostSince(before: KeptControl[]): KeptControl[];
}

/** Follows the fields, disclosures and players that the person has used, and sets them again after a save. */
export function trackControls(changed: () => void): Controls {
  const used = new Map<Element, Identity>();
  const edited = new WeakSet<Element>();
  const restored = new WeakSet<Element>();
  /** The entries that have found their field, with those of their choices that it no longer offers. */
  const placed = new WeakMap<KeptControl, string[]>();
  /** A page may read a file and empty its field at once, which loses nothing. */
  const consumed = new WeakSet<File>();

  function follow(control: Element, keys = keysOfControls()): void {
    const meaning = meaningOf(control);
    const name = control.getAttribute("name");
    const isTwin = (other: Element) =>
      other !== control && other.getAttribute("name") === name && meaningOf(other) === meaning;
    const isUnique = meaning !== undefined && ![...keys.keys()].some(isTwin);
    noteDefault(control);
    used.set(control, { key: keys.get(control) ?? "", meaning, isUnique });
  }

  function notice(event: Event): void {
    const [target] = event.composedPath();
    // A disclosure toggles by itself when it is parsed open, so its summary's click is what counts.
    const control =
      target instanceof Element && event.type === "click" ? target.closest("summary")?.parentElement : target;
    if (!event.isTrusted || !(control instanceof Element) || !control.matches(restorable)) return;
    if (event.type === "toggle" && control instanceof HTMLDetailsElement && !used.has(control)) return;
    // A script may ask its next question with the same field.
    const isAfresh = event.type === "focusin" && isControl(control) && isPristine(control);
    if (!used.has(control) || isAfresh) follow(control);
    if (event.type === "input") edited.add(control);
    changed();
  }
  for (const type of ["input", "change", "click", "focusin", "focusout", "toggle", "play", "pause", "timeupdate"]) {
    addEventListener(type, notice, true);
  }

  /** A drop zone fills its field by script, and a reset or a handler empties one, all with no event of the field's. */
  function noticeFiles(): void {
    const fields = [...document.querySelectorAll("input[type=file]")];
    for (const field of fields) {
      if (!used.has(field) && filesIn(field)?.length) follow(field);
    }
    if (fields.length > 0) changed();
  }
  for (const type of ["change", "drop", "reset"]) addEventListener(type, () => setTimeout(noticeFiles), true);
  // A reset, or a handler that has taken the words, empties other fields too.
  for (const type of ["reset", "submit", "click", "keydown"]) {
    addEventListener(type, () => used.size > 0 && setTimeout(changed), true);
  }

  function entries(): [Element, KeptControl][] {
    return [...used]
      .filter(([control]) => control.isConnected && control.matches(restorable) && !isSecret(control))
      .map(([control, identity]) => [
        control,
        {
          ...identity,
          values: valuesOf(control),
          focused: control.matches(":focus"),
          files: filesIn(control),
          entered: edited.has(control) ? enteredIn(control) : undefined,
        },
      ]);
  }
  const kept = () => entries().map(([, entry]) => entry);

  function restoreFiles(field: HTMLInputElement, files: File[]): void {
    if (!setFiles(field, files)) return;
    announceValue(field);
    if (field.files?.length === 0) for (const file of files) consumed.add(file);
  }

  function put(control: Element, saved: KeptControl, { mayOverwrite }: { mayOverwrite: boolean }): void {
    const { entered, values } = saved;
    noteDefault(control);
    if (entered) edited.add(control);
    if (isFileField(control)) restoreFiles(control, saved.files ?? []);
    else if (mayOverwrite) setValues(control, values, entered?.choices);
    if (!mayOverwrite && entered?.isTyped && valuesOf(control)[0] !== values[0]) return;
    const listed = control instanceof HTMLSelectElement ? (entered?.choices ?? []) : [];
    const missing = listed.filter((choice) => !choicesIn(control).includes(choice));
    placed.set(saved, missing);
  }

  /** Gives each entry to the control that it belongs to, if `isFree` allows that. */
  function place(earlier: KeptControl[], isFree: (control: Element) => boolean, { byKey = true } = {}): void {
    if (earlier.length === 0) return;
    const keys = keysOfControls();
    const find = finderAmong(keys, byKey);
    const homes = earlier.map((saved) => {
      const control = find(saved);
      return { saved, control, isTaken: control && !isFree(control), mayOverwrite: !control || !isScriptsOwn(control) };
    });
    for (const { saved, control, isTaken, mayOverwrite } of homes) {
      if (!control) continue;
      if (isTaken) {
        if (!placed.has(saved)) placed.set(saved, []);
        continue;
      }
      restored.add(control);
      used.set(control, { key: keys.get(control) ?? "", meaning: meaningOf(control), isUnique: saved.isUnique });
      put(control, saved, { mayOverwrite });
      if (saved.focused && control instanceof HTMLElement) focusOnceShown(control);
    }
    changed();
  }

  function hold(): () => KeptControl[] {
    const fields = entries().filter(([control]) => isField(control));
    const before = fields.map(([field, saved]) => ({ field, saved, meaning: meaningOf(field) }));
    return () => {
      const gone = before.filter(({ field, meaning }) => !field.isConnected || meaningOf(field) !== meaning);
      for (const { field, saved } of gone) {
        // The rest of a sentence must not be typed into another question.
        // This comes first, since leaving a field marks it as used.
        if (field instanceof HTMLElement && field.matches(":focus")) asRestored(() => field.blur());
        used.delete(field);
        edited.delete(field);
        if (field.isConnected && (saved.entered || saved.files?.length)) resetField(field);
      }
      for (const { field, saved } of before) {
        if (!used.has(field) || !saved.entered) continue;
        // A save can reword the chosen option of a list, or bring a default that takes the person's choice away.
        if (field instanceof HTMLSelectElement && `${choicesIn(field)}` !== `${saved.entered.choices}`)
          resetField(field);
        put(field, saved, { mayOverwrite: isControl(field) });
      }
      // Places have shifted, so only its meaning can say where an answer belongs.
      const homeless = gone.map(({ saved }) => saved).filter(({ entered, files }) => entered || files?.length);
      place(homeless, (control) => !edited.has(control), { byKey: false });
      return before.map(({ saved }) => saved);
    };
  }

  function replace({ earlier, newer }: Replacement): void {
    const find = finderAmong(keysOfControls(), true);
    const outdated = earlier.flatMap((saved) => {
      const field = find(saved);
      return field && `${valuesOf(field)}` === `${saved.values}` ? [field] : [];
    });
    for (const field of outdated) {
      edited.delete(field);
      resetField(field);
    }
    place(newer, (field) => !edited.has(field) || !enteredIn(field));
    changed();
  }

  return {
    kept,
    hold,
    replace,
    enteredIn: (scope) =>
      entries()
        .filter(([control, { entered }]) => entered && (scope.contains(control) || formOf(control) === scope))
        .map(([, entry]) => ({ ...entry, focused: false })),
    restore: (earlier) => place(earlier, (control) => !restored.has(control)),
    refill(earlier) {
      const scopeOf = (control: Element) => questionAround(control) ?? control;
      const inUse = new Set([...used.keys()].filter((control) => edited.has(control)).map(scopeOf));
      place(earlier, (control) => !inUse.has(scopeOf(control)));
    },
    filesLostSince: (before) => lostFiles(before, kept(), consumed),
    entriesLostSince: (before) =>
      before.flatMap((saved) => {
        const { entered, values } = saved;
        const choices = placed.get(saved) ?? entered?.choices ?? [];
        const hasLostWords = entered?.isTyped && !placed.has(saved) && values[0]?.trim();
        return entered && (hasLostWords || choices.length > 0) ? [{ ...saved, entered: { ...entered, choices } }] : [];
      }),
  };
}

/** Nothing in a frame can take the focus while it loads out of sight, nor for a moment after. */
function focusOnceShown(control: HTMLElement): void {
  const attempt = (framesLeft: number) => {
    if (document.activeElement !== document.body && framesLeft < 10) return;
    control.focus({ preventScroll: true });
    if (framesLeft > 0) requestAnimationFrame(() => attempt(framesLeft - 1));
  };
  addEventListener("focus", () => attempt(10), { once: true });
}

/** A field that the page's script has already filled belongs to it, unless it is marked as a question. */
function isScriptsOwn(control: Element): boolean {
  if (markedKey(control)) return false;
  if (isBox(control)) return control.checked !== control.defaultChecked;
  if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return false;
  return !control.matches("[type=range], [type=color]") && control.value !== control.defaultValue;
}
