import { ApiError } from "../api/request";

const patience = 10_000;
const mostAttempts = 4;
const stalled = Symbol("stalled");

export const pause = (time: number) => new Promise<typeof stalled>((resolve) => setTimeout(resolve, time, stalled));

/**
 * Sends a write that is safe to send twice, and again whenever it stalls. The first answer to any counts.
 * None is cancelled, since a write that is merely slow would then never end.
 */
export async function insist<T>(attempt: () => Promise<T>, most = mostAttempts) {
  const attempts: Promise<T>[] = [];
  while (attempts.length < most) {
    attempts.push(attempt());
    const outcome = await Promise.race([...attempts, pause((patience * mostAttempts) / most)]);
    if (outcome !== stalled) return outcome;
  }
  throw new ApiError("The server did not answer.", "UNAVAILABLE");
}

/** Whether a write that failed in this way may have been made all the same. */
export const leavesDoubt = (error: unknown) =>
  error instanceof ApiError && [undefined, "UNAVAILABLE", "TIMEOUT", "INTERNAL"].includes(error.code);
