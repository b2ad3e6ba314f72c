import type { ComponentChildren, VNode } from "preact";

interface Props {
  onPress: () => void;
  /** For a tap while it is not allowed. */
  onRefused?: () => void;
  children?: ComponentChildren;
  /** For a screen reader, where the button shows no words. */
  label?: string;
  look?: string;
  isAllowed?: boolean;
  isPressed?: boolean;
  shortcut?: string;
}

/** One that is not allowed keeps the keyboard's focus, which a disabled one would drop. */
export function Button({
  onPress,
  onRefused,
  children,
  label,
  look = "button",
  isAllowed = true,
  isPressed,
  shortcut,
}: Props): VNode {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-disabled={!isAllowed || undefined}
      aria-pressed={isPressed}
      aria-keyshortcuts={shortcut}
      onClick={() => (isAllowed ? onPress() : onRefused?.())}
    >
      {children}
    </button>
  );
}
