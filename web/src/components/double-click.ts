const clickableSelector = "button, summary, a, label, .hit-area";

/**
 * Cancels the second click of a double click unless it hits the same control with the same text,
 * since the first click's render may have moved another control under the pointer.
 */
export function guardDoubleClicks(root: EventTarget): void {
  let firstClick: { control: Element | null | undefined; text: string | null | undefined } | undefined;
  const handleClick = (event: Event) => {
    const control = (event.composedPath()[0] as Element).closest?.(clickableSelector);
    const { detail } = event as MouseEvent;
    if (detail <= 1) {
      firstClick = { control, text: control?.textContent };
    } else if (control && (control !== firstClick?.control || control.textContent !== firstClick.text)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  root.addEventListener("click", handleClick, { capture: true });
}
