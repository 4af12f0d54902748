/** A fresh name that starts with the time. It avoids crypto.randomUUID, which pages on plain HTTP lack. */
export function newName(): string {
  const random = crypto.getRandomValues(new Uint32Array(3));
  return [Date.now(), ...random].map((part) => part.toString(36)).join("-");
}
