/** Below this height, the bars give way to what is being typed. */
const cramped = 320;

/** Fits the page to what an on-screen keyboard leaves. Safari lays the keyboard over the page instead of resizing it. */
export function fitAboveKeyboard(): void {
  const visible = window.visualViewport;
  if (!visible) return;
  const fit = () => {
    const { style, classList } = document.body;
    const isCovered = visible.scale < 1.01 && visible.height < document.documentElement.clientHeight - 1;
    style.setProperty("--visible", isCovered ? `${visible.height}px` : "");
    style.setProperty("--visible-top", isCovered ? `${visible.offsetTop}px` : "");
    classList.toggle("cramped", visible.height * visible.scale < cramped);
  };
  for (const type of ["resize", "scroll"]) visible.addEventListener(type, fit);
  fit();
}
