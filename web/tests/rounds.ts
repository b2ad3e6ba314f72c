// A round that every browser must agree on.

/** The positions of `#/practice/mixed/1`, as the library finds them when it is compiled natively. */
export const MIXED_1 = [
  "0,0 turn=1 brains=gg shotguns=r",
  "0,5 turn=2 brains=gr shotguns=gr feet=gy",
  "8,7 turn=1 brains=gy shotguns=gr feet=r",
  "11,11 turn=2 brains=gr feet=r",
  "10,6 turn=1 brains=gy shotguns=rr feet=g",
  "5,3 turn=1 brains=gg shotguns=yr",
  "0,0 turn=1 brains=gy shotguns=r",
  "0,5 turn=2 brains=gg shotguns=r feet=r",
  "0,0 turn=2 brains=gy shotguns=yr feet=yr",
  "3,0 turn=2 brains=ggr shotguns=y",
];

/** It runs in the page. */
export function answeredPositions() {
  return JSON.parse(sessionStorage.getItem("zombie-dice/state")).round.answers.map(
    (answer) => answer.position,
  );
}
