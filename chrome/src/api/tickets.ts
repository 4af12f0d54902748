// What must not happen twice goes with a ticket. The server acts once for each, and keeps the answer for a tab that
// did not get it.
import { sleep } from "../core/time.ts";
import { type Api, Refusal } from "./api.ts";
import type { PostRoutes } from "./routes.ts";

type OnceRoute = "share" | "agent-start";
type Result<Route extends OnceRoute> = PostRoutes[Route]["result"];

const askingDelay = 1000;

/** If this fails, nothing has been asked for. */
export async function newTicket(api: Api): Promise<string> {
  const { id } = await api.post("tickets", {});
  return id;
}

/** Makes a request, and settles only with the server's own word on it. */
export async function postOnce<Route extends OnceRoute>(
  api: Api,
  route: Route,
  request: PostRoutes[Route]["request"],
  ticket: string,
  onUnreachable?: () => void,
): Promise<Result<Route>> {
  try {
    return await api.post(route, request, { ticket });
  } catch (error) {
    // An error with no code is a proxy's, and says nothing of what the server did.
    if (error instanceof Refusal && error.code) throw error;
    return outcomeOf<Route>(api, ticket, onUnreachable);
  }
}

/** Asks what came of a ticket until the server says. It rejects only with a `Refusal`. */
export async function outcomeOf<Route extends OnceRoute>(
  api: Api,
  ticket: string,
  onUnreachable?: () => void,
): Promise<Result<Route>> {
  for (;;) {
    const outcome = await api.post(`tickets/${ticket}`, {}).catch(() => undefined);
    if (outcome?.failure) throw new Refusal(outcome.failure);
    if (outcome) return outcome.result as Result<Route>;
    onUnreachable?.();
    await sleep(askingDelay);
  }
}
