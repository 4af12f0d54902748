/** Copies text, also where there is no clipboard API, as on plain HTTP. It rejects if the browser refuses. */
export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch (refusal) {
    let copied = false;
    const supply = (event: ClipboardEvent) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      event.clipboardData?.setData("text/plain", text);
      copied = true;
    };
    addEventListener("copy", supply, true);
    document.execCommand("copy");
    removeEventListener("copy", supply, true);
    if (!copied) throw refusal;
  }
}
