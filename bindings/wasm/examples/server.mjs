// A small server for a game or a chat bot. Start it with `node server.mjs`, and send it a position in JSON:
//
//   curl localhost:8080/advice --json '{"scores":[5,7,2],"turn":1,"brains":"ggy","shotguns":"r","feet":"g"}'
//
// `/advice` gives the best action and every player's chance, `/why` adds the reason, and `/bot/easy` gives a bot's move.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createAdvisor, SolverError } from "zombie-dice-solver";

/** @import { IncomingMessage } from "node:http" */
/** @import { AddressInfo } from "node:net" */
/** @import { Position } from "zombie-dice-solver" */

const MOST_PLAYERS_PREPARED = 6;
const MOST_BODY_BYTES = 10_000;

// The advisor works on this thread, so its time limit, in seconds, is also how long a request can hold up the next.
const advisor = await createAdvisor({ rules: "official", timeLimit: 0.2, memoryLimit: 200e6 });
for (let players = 2; players <= MOST_PLAYERS_PREPARED; players++) await advisor.prepare(players);

/** @type {Map<string | undefined, (position: Position) => Promise<object>>} */
const routes = new Map();
routes.set("/advice", (position) => advisor.advise(position));
routes.set("/why", (position) => advisor.explain(position));
for (const name of ["easy", "medium", "hard", "best"]) {
  const bot = advisor.bot(name);
  routes.set(`/bot/${name}`, async (position) => ({ action: await bot.act(position) }));
}

/** @type {(request: IncomingMessage) => Promise<[status: number, body: object]>} */
async function reply(request) {
  const route = routes.get(request.url);
  if (!route) return [404, { error: `post a position to one of ${[...routes.keys()].join(", ")}` }];
  const isShort = Number(request.headers["content-length"]) <= MOST_BODY_BYTES;
  if (!isShort)
    return [400, { error: `send a position of at most ${MOST_BODY_BYTES} bytes, with its length` }];
  try {
    // The advisor checks the position, so this need not.
    const position = /** @type {Position} */ (await json(request));
    return [200, await route(position)];
  } catch (error) {
    if (error instanceof SyntaxError) return [400, { error: "the position is not JSON" }];
    const isBadPosition = error instanceof SolverError && error.code === "position";
    if (isBadPosition) return [400, { error: error.message, code: error.code }];
    console.error(error);
    return [500, { error: "the advisor failed" }];
  }
}

const server = createServer(async (request, response) => {
  const [status, body] = await reply(request);
  response.writeHead(status, { "content-type": "application/json" });
  response.end(`${JSON.stringify(body)}\n`);
});
server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1", () => {
  const { port } = /** @type {AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}`);
});
