import { useEffect } from "preact/hooks";

/** Keeps the screen on, where the browser allows it. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return;
    const locks: Promise<WakeLockSentinel | undefined>[] = [];
    let wasRefused = false;
    const noteRefusal = (): undefined => {
      wasRefused = true;
    };
    const request = (): void => {
      if (document.hidden || !navigator.wakeLock) return;
      wasRefused = false;
      locks.push(navigator.wakeLock.request("screen").catch(noteRefusal));
    };
    request();
    const listening = new AbortController();
    // The browser lets go whenever the page is hidden.
    document.addEventListener("visibilitychange", request, { signal: listening.signal });
    // WebKit grants a page's first lock only during a gesture.
    document.addEventListener("click", () => wasRefused && request(), { signal: listening.signal });
    return () => {
      listening.abort();
      for (const lock of locks) void lock.then((held) => held?.release());
    };
  }, [isWanted]);
}
