import { beforeEach, describe, expect, test, vi } from "vitest";
import { Refusal } from "../../src/api/api.ts";
import { Inbox } from "../../src/inbox/inbox.ts";
import { Connection } from "../../src/review/connection.ts";
import { freshBrowser } from "../support.js";

beforeEach(() => {
  freshBrowser();
  vi.stubGlobal("document", Object.assign(new EventTarget(), { hidden: false }));
});

/** A server whose sockets greet and answer only while `isReachable`, and never close by themselves. */
function startServer(greeting, { greetingDelay = 1 } = {}) {
  const server = { isReachable: true, sockets: [] };
  server.get = async () => {
    if (!server.isReachable) throw new DOMException("", "TimeoutError");
  };
  server.openSocket = () => {
    const say = (message, delay) => {
      if (server.isReachable) setTimeout(() => socket.onmessage({ data: JSON.stringify(message) }), delay);
    };
    const socket = { close: vi.fn(), send: (data) => JSON.parse(data).wants_answer && say({}, 1) };
    server.sockets.push(socket);
    say(greeting, greetingDelay);
    return socket;
  };
  return server;
}

function connect(options) {
  const server = startServer({ update: {} }, options);
  const connection = new Connection({ api: server });
  connection.start();
  return { server, connection };
}

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

describe("a socket", () => {
  test("that answers is kept, however little it has to say", async () => {
    const { server, connection } = connect();
    await pass(600);
    expect([connection.state.value, server.sockets.length]).toEqual(["open", 1]);
  });

  test.each([0.1, 3.9, 4.1, 7])("that goes silent after %d s is called lost within 15, and replaced", async (after) => {
    const { server, connection } = connect();
    await pass(after);
    server.isReachable = false;
    await pass(15);
    expect(connection.state.value).toBe("lost");
    expect(server.sockets[0].close).toHaveBeenCalled();

    server.isReachable = true;
    await pass(10);
    expect(connection.state.value).toBe("open");
  });

  test("that alone has died is replaced before a poll would give up on the tab", async () => {
    const { server, connection } = connect();
    await pass(0.1);
    server.sockets[0].send = () => {};
    server.get = () => new Promise(() => {});
    await pass(9);
    expect([connection.state.value, server.sockets.length]).toEqual(["open", 2]);
  });

  test("on a slow line gets the time that its first message needs", async () => {
    const { connection } = connect({ greetingDelay: 25_000 });
    await pass(52);
    expect(connection.state.value).toBe("open");
  });

  test("of the inbox is watched in the same way", async () => {
    const server = startServer({ reviews: [{ key: "a" }] });
    const inbox = new Inbox(server);
    inbox.start();
    await pass(60);
    expect([inbox.reviews.value, server.sockets.length]).toEqual([[{ key: "a" }], 1]);

    server.isReachable = false;
    await pass(15);
    expect(inbox.problem.value).toContain("out of reach");
    server.isReachable = true;
    await pass(2);
    expect(inbox.problem.value).toBeUndefined();
  });
});

test.each([
  [new Refusal({ code: "UNAUTHORIZED", error: "no" }), "refuses this link", "refused"],
  [new Refusal({ code: "RATE_LIMITED", error: "a guest is limited" }), "A guest is limited.", "connecting"],
  [new TypeError("Failed to fetch"), "not running", "connecting"],
])("a check that fails with %s gives that reason", async (error, words, state) => {
  const connection = new Connection({ api: { get: () => Promise.reject(error) } });
  expect(await connection.checkAndReload()).toContain(words);
  expect(connection.state.value).toBe(state);
});
