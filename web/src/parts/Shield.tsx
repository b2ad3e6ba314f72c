// The one guard against a double tap. When a tap changes what lies under the finger, an unseen shield covers the
// page for a moment, so that the second tap reaches nothing. Keys are not held up.
import { signal } from "@preact/signals";
import type { VNode } from "preact";

/** The longest gap between the two halves of a double tap. */
const MILLISECONDS = 400;
const CONTROLS = "a, button, input, label, select, summary";

const isUp = signal(false);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Call it for a tap that must not count twice although its button stays in place, such as a move. */
export function raiseShield(): void {
  isUp.value = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    isUp.value = false;
  }, MILLISECONDS);
}

/** The page has one, and so has a sheet, since that lies above all of the page. */
export function Shield(): VNode | null {
  return isUp.value ? <div class="shield" /> : null;
}

function controlAt({ clientX, clientY }: PointerEvent): Element | null {
  const element = document.elementFromPoint(clientX, clientY);
  return element?.closest(CONTROLS) ?? element;
}

export function guardAgainstDoubleTaps(): void {
  let tapped: Element | null = null;
  const noteTap = (tap: PointerEvent): void => {
    tapped = controlAt(tap);
  };
  const watchPlace = (tap: PointerEvent): void => {
    const first = tapped;
    if (first?.matches(".shield")) return;
    const changes = new MutationObserver(() => {
      if (controlAt(tap) === first) return;
      changes.disconnect();
      raiseShield();
    });
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => changes.disconnect(), MILLISECONDS);
  };
  addEventListener("pointerdown", noteTap, true);
  addEventListener("pointerup", watchPlace, true);
}
