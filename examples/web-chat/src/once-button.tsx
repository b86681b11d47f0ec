import { useStore } from "@ahp/react";
import type { ComponentProps, MouseEvent } from "react";

/** As long as most systems allow between the clicks of a double click. */
const REST_MS = 500;

type Group = "answer" | "stop" | "create";

const resting = new Set<Group>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function rest(group: Group): void {
  const announce = () => {
    for (const listener of listeners) listener();
  };
  resting.add(group);
  announce();
  setTimeout(() => {
    resting.delete(group);
    announce();
  }, REST_MS);
}

interface Props extends Omit<ComponentProps<"button">, "onClick"> {
  group: Group;
  onPress(event: MouseEvent<HTMLButtonElement>): unknown;
}

/**
 * A button whose press is hard to undo. The next approval or turn can put its own button in the same place within
 * milliseconds, so the whole group rests after a press, and the second half of a double click never counts.
 */
export function OnceButton({ group, onPress, disabled, ...props }: Props) {
  const isResting = useStore({ subscribe, getSnapshot: () => resting.has(group) });

  function press(event: MouseEvent<HTMLButtonElement>) {
    event.preventDefault();
    if (disabled || resting.has(group) || event.detail > 1) return;
    // A press that the form refuses has done nothing, so the corrected answer need not wait.
    if (props.type === "submit" && !event.currentTarget.form?.reportValidity()) return;
    rest(group);
    onPress(event);
  }

  return (
    <button
      type="button"
      {...props}
      // Unlike `disabled`, this lets the button keep the focus.
      aria-disabled={disabled || isResting}
      onClick={press}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    />
  );
}
