import { useEffect } from "preact/hooks";

/** Keeps the screen on, where the browser allows it. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return;
    const locks: Promise<WakeLockSentinel | undefined>[] = [];
    const request = (): void => {
      if (!document.hidden && navigator.wakeLock)
        locks.push(navigator.wakeLock.request("screen").catch(() => undefined));
    };
    request();
    // The browser lets go whenever the page is hidden.
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      for (const lock of locks) void lock.then((held) => held?.release());
    };
  }, [isWanted]);
}
