import type { VNode } from "preact";

const PATHS = {
  ask: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 2.8M12 18.5v.1M6 2.5h12a3.5 3.5 0 0 1 3.5 3.5v12a3.5 3.5 0 0 1-3.5 3.5H6A3.5 3.5 0 0 1 2.5 18V6A3.5 3.5 0 0 1 6 2.5",
  score: "M6 4v16M10 4v16M14 4v16M18 4v16M2.5 17l19-10",
  play: "M5 7h14l-2 14H7zM4 7h16M9 3.5v.1M14.5 2.5v.1M6 12h12",
  review: "M3 3v18h18M7 15l4-6 4 4 6-8",
  learn: "M12 6c-2-2-6-2.5-9-2v15c3-.5 7 0 9 2 2-2 6-2.5 9-2V4c-3-.5-7 0-9 2v15",
  practice: "M12 3a9 9 0 1 0 .1 0M12 7.5a4.5 4.5 0 1 0 .1 0M12 12v.1",
  up: "m6 14 6-6 6 6",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  close: "M6 6l12 12M18 6 6 18",
  undo: "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-5",
  menu: "M4 6h16M4 12h16M4 18h16",
  rules: "M3 7h10M19 7h2M3 17h2M11 17h10M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  check: "m5 13 4.5 4.5L19 7",
  rough: "M4 10c3-5 5-1 8-1s5 2 8-2M4 17c3-5 5-1 8-1s5 2 8-2",
  crown: "M4 19 3 7l5 4 4-7 4 7 5-4-1 12z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
