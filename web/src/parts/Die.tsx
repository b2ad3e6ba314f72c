import type { VNode } from "preact";
import type { DieView } from "../library";

const BRAIN = (
  <>
    <path d="M24 12c-2-3.5-8-3-9 1.5-4 0-6.5 4-4.5 7.5-3 2.5-2.5 7 1 8.5 0 4 3.5 6 6.5 5 1.5 2.5 5 2.5 6-.5 1 3 4.5 3 6 .5 3 1 6.5-1 6.5-5 3.5-1.5 4-6 1-8.5 2-3.5-.5-7.5-4.5-7.5-1-4.5-7-5-9-1.5z" />
    <path
      class="cut"
      d="M24 12v22M15 14c0 2.5 1.5 4 4 4M11 21.5c2 1.5 5 1.5 7 1M15.5 29c1.5-2 3-2.5 5-2M33 14c0 2.5-1.5 4-4 4M37 21.5c-2 1.5-5 1.5-7 1M32.5 29c-1.5-2-3-2.5-5-2"
    />
  </>
);

const SHOE =
  "M0-11c3.5 0 5 4 5 8 0 2.5-1 4-1.3 6h-7.4C-4 1-5-.5-5-3c0-4 1.5-8 5-8zM-3.6 5h7.2v2.5a3.6 3.6 0 0 1-7.2 0z";

const FEET = (
  <>
    <path d={SHOE} transform="translate(16.5 27) rotate(-12)" />
    <path d={SHOE} transform="translate(30.5 19) rotate(10)" />
  </>
);

const BLAST = (
  <path
    fill-rule="evenodd"
    d="m24 6 3.5 9.5L36 10l-2.5 9.5L42 22l-8 4.5 3.5 8.5-9-3-3.5 9-4-9-9.5 4.5 3.5-9.5-9-4 9-3.5L11 10l9 5.5zM24 20a3.5 3.5 0 1 0 .1 0"
  />
);

const twice = (glyph: VNode): VNode => (
  <>
    {["translate(1 2) scale(.62)", "translate(13 17) scale(.62)"].map((place) => (
      <g key={place} transform={place}>
        {glyph}
      </g>
    ))}
  </>
);

const times = (count: number): VNode => (
  <>
    <g transform="translate(14 12) scale(.72)">{BRAIN}</g>
    <text x="4" y="26" font-size="26" font-weight="bold">
      {count}
    </text>
  </>
);

const RICH_FACES = ["three", "four", "five", "six", "seven", "eight", "nine"].map((count, place) => [
  `${count}-brains`,
  times(place + 3),
]);

/** Each is made once, so that Preact skips it when a screen is drawn again. */
const GLYPHS: Record<string, VNode> = {
  brain: BRAIN,
  feet: FEET,
  shotgun: BLAST,
  "double-brain": twice(BRAIN),
  ...Object.fromEntries(RICH_FACES),
  "double-shotgun": twice(BLAST),
  helmet: (
    <>
      <path d="M10 27a14 15 0 0 1 28 0h3v5H7v-5z" />
      <path class="cut" d="M20.5 12v11M27.5 12v11M10 27h28" />
    </>
  ),
  drink: <path fill-rule="evenodd" d="M17 8h14l2 4v24l-2 3H17l-2-3V12zM26 14l-7 11h4l-1 8 7-11h-4z" />,
};

export function spaced(keyword: string): string {
  return keyword.replaceAll("-", " ");
}

export function nameOf(die: DieView): string {
  return die.face ? `${die.kind} ${spaced(die.face)}` : `${die.kind} die`;
}

/** Its letter tells its kind where its colour cannot. */
export function Die({ die }: { die: DieView }): VNode {
  const glyph = die.face ? GLYPHS[die.face] : undefined;
  return (
    <span
      class={glyph ? "die" : "die blank"}
      data-kind={die.kind}
      data-badge={die.badge}
      role="img"
      aria-label={nameOf(die)}
    >
      {glyph && (
        <svg viewBox="0 0 48 48" aria-hidden="true">
          {glyph}
        </svg>
      )}
    </span>
  );
}

export function DiceRow({ dice }: { dice: DieView[] }): VNode {
  return (
    <>
      {dice.map((die, place) => (
        <Die key={`${place} ${die.text}`} die={die} />
      ))}
    </>
  );
}
