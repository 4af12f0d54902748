// Tells which fields hold a password, whose value must never leave the page.

const passwords = "input:is([type=password], [autocomplete~=current-password], [autocomplete~=new-password])";
const wasPassword = new WeakSet<Element>();

const typeChanges = new MutationObserver(noteTypeChanges);

function noteTypeChanges(changes: MutationRecord[]): void {
  for (const { target, oldValue } of changes) {
    if (target instanceof Element && oldValue?.toLowerCase() === "password") wasPassword.add(target);
  }
}

/**
 * Starts remembering the fields that have ever been password fields, since a "show password" button
 * turns one into a plain field. Every feature that reads values calls this as it starts.
 */
export function rememberPasswords(): void {
  typeChanges.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
}

export function isSecret(element: Element): boolean {
  noteTypeChanges(typeChanges.takeRecords());
  return wasPassword.has(element) || element.matches(passwords);
}
