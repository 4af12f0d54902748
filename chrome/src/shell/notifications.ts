import { recall, remember } from "../core/remembered.ts";

/** Browsers keep notifications from pages on plain HTTP. */
export const canNotify = isSecureContext && "Notification" in window;

export function notifies(): boolean {
  return canNotify && Notification.permission === "granted" && recall("localStorage", "notify") === true;
}

/** Switches desktop notifications, and says how that went. */
export async function toggleNotifications(): Promise<string> {
  const isWanted = !notifies();
  remember("localStorage", "notify", isWanted);
  if (!isWanted) return "Notifications are off";
  const permission = await Notification.requestPermission();
  if (permission === "granted") return "Notifications are on";
  return "The browser blocks notifications from this address. Allow them in its site settings.";
}

/** Shows a notification if the person wants them. It replaces an earlier one with the same tag. */
export function notify(title: string, body: string, tag: string): Notification | undefined {
  if (!notifies()) return undefined;
  try {
    const notification = new Notification(title, { body, tag });
    notification.onclick = () => focus();
    return notification;
  } catch {
    // Android has them only for service workers.
    return undefined;
  }
}
