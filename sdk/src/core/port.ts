import { type FromPage, type Handlers, type Hello, type Sender, senderOn, type ToPage } from "../protocol/index.ts";

/** The SDK's one channel to the review page. */
export interface Port {
  /** Messages that are sent before `connect` wait in the channel. */
  send: Sender<FromPage>;
  /** Hands the channel's other end to the review page. A message that has no handler is ignored. */
  connect(nonce: string, handlers: Partial<Handlers<ToPage>>): void;
}

export function openPort(): Port {
  const { port1: ours, port2: theirs } = new MessageChannel();
  return {
    send: senderOn<FromPage>(ours),
    connect(nonce, handlers) {
      ours.onmessage = <Name extends keyof ToPage>({ data: [name, payload] }: MessageEvent<[Name, ToPage[Name]]>) =>
        handlers[name]?.(payload);
      parent.postMessage({ lavishNonce: nonce } satisfies Hello, new URL(location.href).origin, [theirs]);
    },
  };
}
