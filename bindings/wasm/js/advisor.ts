// Puts questions to the library, and loads the tables that they need first.

import { checkArgument, checkDepth, checkOptions } from "./checks.js";
import { Files } from "./files.js";
import { Instance } from "./instance.js";
import type { CheckedQuestion, Advisor as NativeAdvisor } from "./library.js";
import { OncePerKey } from "./once.js";
import type { Options } from "./options.js";
import type { Action, Advice, ExplainedAdvice, Position } from "./shapes.js";

/** One of the graded bots, or any other strategy that is built in, such as `skill:7` or `cheat-sheet`. */
export type BotName = "easy" | "medium" | "hard" | "best" | (string & {});

/** An opponent. */
export interface Bot {
  /**
   * Its action, which is always legal. The weaker bots err at random, so pass `random` from a seeded generator for a
   * game that can be repeated. It is a number from 0 up to 1, and the default is `Math.random()`.
   */
  act(position: Position, random?: number): Promise<Action>;
}

/** Loads the solver, and makes an advisor for one set of rules. Keep it, since it remembers what it has worked out. */
export function createAdvisor(options: Options = {}): Promise<Advisor> {
  return Advisor.create(options);
}

/** Answers questions under one set of rules, for any number of players. It works on the thread that calls it. */
export class Advisor {
  readonly #files: Files;
  readonly #instance: Instance;
  readonly #native: NativeAdvisor;
  /** By the name of the table's file. */
  readonly #tableLoads = new OncePerKey<void>();

  private constructor(files: Files, instance: Instance, native: NativeAdvisor) {
    this.#files = files;
    this.#instance = instance;
    this.#native = native;
  }

  /** @internal */
  static async create(options: Options): Promise<Advisor> {
    checkOptions(options);
    const { rules = "common", timeLimit, memoryLimit } = options;
    const files = new Files(options.files);
    const instance = await Instance.start(files, options.build ?? (files.areOnDisk() ? "fast" : "small"));
    const native = instance.call(() => new instance.library.Advisor(rules, timeLimit, memoryLimit));
    const advisor = new Advisor(files, instance, native);
    // The table for two players is small, and speeds any game up.
    await advisor.#loadTable(2);
    return advisor;
  }

  /** The best action, what each action is worth, and every player's chance, as `zombie-dice ask --json` gives them. */
  advise(position: Position): Promise<Advice> {
    return this.#answer(position, (question) => this.#native.advise(question));
  }

  /** The same advice with its reasons, as `zombie-dice ask --explain --json` gives them. It needs every die's colour. */
  explain(position: Position): Promise<ExplainedAdvice> {
    return this.#answer(position, (question) => this.#native.explain(question));
  }

  /** An opponent that plays by this advisor. It needs every die's colour. */
  bot(name: BotName): Bot {
    return {
      act: async (position, random = Math.random()) => {
        checkArgument("name", name);
        checkArgument("random", random);
        const act = (question: CheckedQuestion): Action => this.#native.act(name, question, random);
        // A bot is made for a whole game, so it would solve a missing table even in a last round.
        return this.#answer(position, act, { alwaysNeedsTable: true });
      },
    };
  }

  /** Loads and works out now what games of so many players need, so that their first question is as quick as any. */
  async prepare(players: number): Promise<void> {
    checkArgument("players", players);
    await this.#loadTable(players);
    this.#instance.call(() => this.#native.prepare(players));
  }

  /** Answers from a table that `zombie-dice solve` has written for these rules, such as one for five players. */
  async addTable(bytes: Uint8Array): Promise<void> {
    checkArgument("bytes", bytes);
    this.#addTable(bytes);
  }

  #addTable(bytes: Uint8Array): void {
    this.#instance.call(() => this.#native.addTable(bytes));
  }

  /** The position is read before anything is awaited, so the caller may go on to change its object. */
  async #answer<T>(
    position: Position,
    ask: (question: CheckedQuestion) => T,
    { alwaysNeedsTable = false } = {},
  ): Promise<T> {
    checkDepth(position);
    const question = this.#instance.call(() => this.#native.read(position));
    try {
      if (alwaysNeedsTable || question.lacksTable) await this.#loadTable(question.players);
      return this.#instance.call(() => ask(question));
    } finally {
      this.#instance.free(question);
    }
  }

  /** Gives the library the package's table for so many players, if there is one that it lacks. */
  async #loadTable(players: number): Promise<void> {
    const name = this.#instance.call(() => this.#native.wantedFile(players));
    if (name === undefined) return;
    await this.#tableLoads.get(name, () => this.#files.load(name, (bytes) => this.#addTable(bytes)));
  }
}
