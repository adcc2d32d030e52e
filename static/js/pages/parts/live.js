/** Server-sent events, each of which is a whole snapshot. */

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;

/**
 * Listen until the returned function is called. A stream that ends or is refused is opened again.
 * @param {string} path Under /api/v1.
 * @param {(snapshot: any) => void} onSnapshot
 * @param {(isLive: boolean) => void} onConnection
 */
export function listen(path, onSnapshot, onConnection) {
  /** @type {EventSource} */
  let source;
  let retry = 0;
  let delay = FIRST_RETRY_MS;
  const open = () => {
    source = new EventSource(`/api/v1${path}`);
    source.onmessage = (event) => {
      delay = FIRST_RETRY_MS;
      onConnection(true);
      onSnapshot(JSON.parse(event.data));
    };
    source.onerror = () => {
      // The browser reconnects by itself, except after an error reply, such as a proxy's during a restart.
      if (source.readyState === EventSource.CLOSED) {
        retry = setTimeout(open, delay);
        delay = Math.min(2 * delay, LONGEST_RETRY_MS);
      }
      onConnection(false);
    };
  };
  open();
  return () => {
    clearTimeout(retry);
    source.close();
  };
}
