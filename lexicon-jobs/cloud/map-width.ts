/** How many functions a new account may run at once. It is assumed if the account does not tell its quota. */
export const NEW_ACCOUNT_QUOTA = 10;
/** The most that run at once. */
export const DISPATCHERS = 2;
const LEAST_FOR_SCORER = 2;
/** More calls at once would pass S3's rate of requests for one folder. */
const WIDEST = 1000;

/**
 * How many items of a map run at once, unless the settings say. Jobs share half of the account's unreserved quota, and leave
 * the rest to the scorer and to other applications. Of a new account's they take all that the stack can spare.
 */
export function mapWidth(concurrentJobs: number, quota = NEW_ACCOUNT_QUOTA): number {
  const spare = Math.min(quota, NEW_ACCOUNT_QUOTA) - DISPATCHERS - LEAST_FOR_SCORER;
  return Math.max(1, Math.min(WIDEST, Math.floor(Math.max(spare, quota / 2) / concurrentJobs)));
}
