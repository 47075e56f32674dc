/** The server's own message is for programs that call it, so only the status is kept. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`The server could not answer (status ${status}). Its terminal may say why.`);
    this.status = status;
  }
}

export const [BAD_REQUEST, TOO_LARGE] = [400, 413];

const RETRY_MILLISECONDS = 1000;

export const sleep = (milliseconds: number): Promise<void> => new Promise((wake) => setTimeout(wake, milliseconds));

/** Asks until the server answers or the signal aborts, so that the page recovers by itself from a restart. */
export async function ask<Answer>(signal: AbortSignal, path: string, body?: object): Promise<Answer> {
  for (;;) {
    try {
      const response = await fetch(path, { signal, ...(body && { method: "POST", body: JSON.stringify(body) }) });
      if (!response.ok) throw new Refusal(response.status);
      return await response.json();
    } catch (error) {
      // That is how `fetch` tells of a failed connection.
      if (!(error instanceof TypeError)) throw error;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}

/** For a `catch`: gives undefined for a refusal with that status. */
export const unless =
  (status: number) =>
  (error: unknown): undefined => {
    if (!(error instanceof Refusal && error.status === status)) throw error;
  };
