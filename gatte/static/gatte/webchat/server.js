// The chat's routes, and the token that opens them.

const PATIENCE_MS = 20_000;
const FILE_PATIENCE_MS = 180_000;

export class Failure extends Error {
  constructor(status, detail) {
    super(detail || (status ? "Tivemos um problema." : "Sem conexão."));
    this.status = status;
  }

  // Whether the same request could work later.
  get mayPass() {
    return ![400, 403, 409, 413].includes(this.status);
  }
}

// A value in the storage of the page's own site, which blocking third-party cookies leaves alone.
// Where the browser refuses even that, it lasts as long as the page.
export function kept(storage, key) {
  let spare = null;
  let isRefused = false;
  return {
    key,
    get() {
      try {
        return isRefused ? spare : JSON.parse(window[storage].getItem(key));
      } catch {
        return spare;
      }
    },
    set(value) {
      spare = value;
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
      } catch {
        isRefused = true;
      }
    },
  };
}

export class Server {
  constructor(base) {
    this.base = base;
    this.token = kept("localStorage", `balcao:${base.pathname}token`);
  }

  async json(route, body) {
    const response = await this.#call(route, body);
    if (response.status === 204) return null;
    return response.json().catch(() => Promise.reject(new Failure(0)));
  }

  async file(id) {
    return (await this.#call(`files/${id}/`, undefined, FILE_PATIENCE_MS)).blob();
  }

  async #call(route, body, patience = body instanceof FormData ? FILE_PATIENCE_MS : PATIENCE_MS) {
    const token = route === "look/" ? null : this.token.get();
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(new URL(route, this.base), {
      method: body === undefined ? "GET" : "POST",
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(isJson && { "Content-Type": "application/json" }),
      },
      credentials: "omit",
      signal: AbortSignal.timeout?.(patience),
    }).catch(() => Promise.reject(new Failure(0)));
    if (response.ok) return response;
    if (response.status === 401 && token === this.token.get()) this.token.set(null);
    const problem = await response.json().catch(() => ({}));
    throw new Failure(response.status, response.status < 500 && problem.detail);
  }
}
