/** `fetch` has no time limit, and a download that is slow but alive should have none either. */
const MOST_SILENT_MILLISECONDS = 12_000;

export class Stalled extends Error {}

/** It throws if the download fails, and throws `Stalled` if nothing has come for too long. */
export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const stalled = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAfresh = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), MOST_SILENT_MILLISECONDS);
  };
  try {
    waitAfresh();
    const response = await fetch(url, { signal: stalled.signal });
    const watched = response.body?.pipeThrough(
      new TransformStream({
        transform(chunk, stream) {
          waitAfresh();
          stream.enqueue(chunk);
        },
      }),
    );
    return new Uint8Array(await new Response(watched).arrayBuffer());
  } catch (error) {
    // Browsers differ in what they throw. Once the headers have come, Chromium throws a plain `TypeError`.
    throw stalled.signal.aborted ? new Stalled("the download has stalled") : error;
  } finally {
    clearTimeout(timer);
  }
}
