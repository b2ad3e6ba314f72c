import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { Icon } from "./Icon";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog that rises from the bottom of a phone, where the thumb is. */
export function Sheet({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Closing it gives the focus back to whatever opened it.
    return () => shown?.close();
  }, []);
  // The event comes late, and by then another sheet may have taken this one's place.
  const onDismissed = ({ currentTarget }: { currentTarget: HTMLDialogElement }): void => {
    if (currentTarget.isConnected) onClose();
  };
  return (
    <dialog ref={dialog} class="sheet" aria-label={title} closedby="any" onClose={onDismissed}>
      <div class="sheet-head">
        <h2>{title}</h2>
        <Button look="quiet" label="Close" onPress={onClose}>
          <Icon name="close" />
        </Button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}
