/** `fetch` has no time limit, and a download that is slow but alive should have none either. */
const MOST_SILENT_MILLISECONDS = 12_000;

/** It throws if the download fails, or if nothing has come for too long. */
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
  } finally {
    clearTimeout(timer);
  }
}
