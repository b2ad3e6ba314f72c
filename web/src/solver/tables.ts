// The library's tables are not in its module. Each is fetched when first needed, and then kept.
import type { Solver } from "../library";

type FetchTable = (url: string) => Promise<Uint8Array<ArrayBuffer>>;

const CACHE = "zombie-dice-tables";
const SHIPPED = import.meta.glob<string>("../../../tables/*.zdt", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The page and its worker have different addresses, but their scripts share a folder. */
function addressOf(key: string): URL {
  const script = import.meta.url;
  return new URL(key, script);
}

/** A table that cannot be kept is used all the same. */
export async function keepTable(key: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  try {
    await (await caches.open(CACHE)).put(addressOf(key), new Response(bytes));
  } catch {}
}

async function keptTable(key: string): Promise<Uint8Array> {
  const kept = await caches.match(addressOf(key), { cacheName: CACHE });
  if (!kept) throw new Error("no table is kept");
  return new Uint8Array(await kept.arrayBuffer());
}

/** A table that came with the page when it was installed, and so needs no network. */
export async function installedTable(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const installed = await caches.match(url, { ignoreSearch: true });
  if (!installed) throw new Error("that table is not installed");
  return new Uint8Array(await installed.arrayBuffer());
}

/**
 * Gives the solver the table for so many players, if there is one to be had. Without it, or if it is damaged,
 * the solver solves the game or gives an estimate, which says that it is one.
 */
export async function supplyTable(solver: Solver, players: number, fetchTable: FetchTable): Promise<void> {
  const wanted = solver.wantedTable(players);
  if (!wanted) return;
  const fetchShipped = async (): Promise<void> => {
    const url = SHIPPED[`../../../tables/${wanted.file}`];
    if (!url) return;
    const bytes = await fetchTable(url);
    solver.addTable(bytes);
    await keepTable(wanted.key, bytes);
  };
  await keptTable(wanted.key)
    .then((bytes) => solver.addTable(bytes))
    .catch(fetchShipped)
    .catch(() => {});
}
