import { createAdvisor } from "zombie-dice-solver";

/** The first player's chance at the start of an `official` game, or why there is none. */
export async function chance(players) {
  try {
    const advisor = await createAdvisor({ rules: "official" });
    const advice = await advisor.advise({ scores: Array(players).fill(0), turn: 1 });
    return String(advice.chances[0]);
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
}
