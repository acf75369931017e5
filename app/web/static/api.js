// The HTTP API. Addresses are relative, so the pages also work under a proxy's path prefix.

// The server pings an idle stream every 15 seconds, so a longer silence is a dead connection.
const SILENCE_SECONDS = 45;

export class ApiError extends Error {
  /** Status 0 means that no whole answer came, so the request may or may not have been acted on. */
  constructor({ status = 0, message = "" } = {}, retryAfter = 0) {
    super(message);
    Object.assign(this, { status, retryAfter });
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

// crypto.randomUUID exists only on https and localhost.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

/** A template tag that escapes each value as one segment of a path. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** Wait out a growing delay, or until the network is back. */
export const backOff = (failures, error) =>
  new Promise((resume) => {
    setTimeout(resume, 1000 * (error?.retryAfter || Math.min(2 ** failures / 2, 10)));
    if (!navigator.onLine) addEventListener("online", resume, { once: true });
  });

function lost() {
  throw new ApiError();
}

/** `renew()` gives a token in the place of one that was refused, or nothing. Each request tries that once. */
export function connect(token, onExpired, renew = async () => null) {
  let renewing = null;

  async function request(method, route, { body, key, signal = AbortSignal.timeout(120_000) } = {}) {
    function send() {
      const headers = { Authorization: `Bearer ${token}` };
      if (body) headers["Content-Type"] = "application/json";
      if (key) headers["Idempotency-Key"] = key;
      return fetch(`v1/${route}`, { method, headers, body: JSON.stringify(body), signal }).catch(lost);
    }
    const used = token;
    let response = await send();
    if (response.status === 401 && token === used)
      token = (await (renewing ??= renew().finally(() => (renewing = null)))) ?? token;
    if (response.status === 401 && token !== used) response = await send();
    if (response.ok) return response;
    if (response.status === 401) onExpired();
    const { error } = await response.json().catch(() => ({}));
    throw new ApiError(error ?? { status: response.status }, Number(response.headers.get("Retry-After")));
  }

  const json = async (...args) => (await request(...args)).json().catch(lost);

  /** Server-sent events as [name, data]. EventSource cannot send a bearer token. */
  async function* events(method, route, { stop = new AbortController(), ...options } = {}) {
    const watch = () => setTimeout(() => stop.abort(), SILENCE_SECONDS * 1000);
    let [timer, buffer] = [watch(), ""];
    try {
      const response = await request(method, route, { ...options, signal: stop.signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let chunk; !(chunk = await reader.read().catch(lost)).done;) {
        clearTimeout(timer);
        timer = watch();
        const blocks = (buffer + chunk.value).split("\n\n");
        buffer = blocks.pop();
        for (const lines of blocks.map((block) => block.split("\n"))) {
          const value = (name) => lines.find((line) => line.startsWith(name))?.slice(name.length);
          if (value("data: ")) yield [value("event: "), JSON.parse(value("data: "))];
        }
      }
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
  }

  /**
   * Keep a stream open until the returned function is called. `on` has a handler for each event, besides
   * `connected(bool)` and `refused(error)`. A hidden tab lets go, since a browser opens only six
   * connections to a host.
   */
  function follow(route, on) {
    let [stop, ended] = [null, false];
    const visibility = () => document.hidden && stop?.abort();
    const end = () => {
      ended = true;
      stop?.abort();
      document.removeEventListener("visibilitychange", visibility);
    };
    function reconnectLater(failures, problem) {
      if (failures) on.connected(false);
      return backOff(failures, problem);
    }
    document.addEventListener("visibilitychange", visibility);
    (async () => {
      for (let failures = 0; !ended; failures++) {
        let problem;
        try {
          for await (const [name, data] of events("GET", route(), { stop: (stop = new AbortController()) })) {
            if (ended) return;
            failures = 0;
            on.connected(true);
            on[name]?.(data);
          }
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          if (!error.passing && !ended) {
            end();
            on.refused(error);
          }
          problem = error;
        }
        if (ended) return;
        if (document.hidden)
          await new Promise((go) => document.addEventListener("visibilitychange", go, { once: true }));
        else await reconnectLater(failures, problem);
      }
    })();
    return end;
  }

  return {
    get: (route) => json("GET", route),
    post: (route, body, key) => json("POST", route, { body, key }),
    delete: (route) => request("DELETE", route),
    events,
    follow,
  };
}
