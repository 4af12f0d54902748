// Runs before Excalidraw, which reads this as it loads and needs it to be absolute.
export const assets = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

Object.assign(window, { EXCALIDRAW_ASSET_PATH: assets });
