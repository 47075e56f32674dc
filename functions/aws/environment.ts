/** A variable that the stack sets. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`The variable ${name} is not set.`);
  return value;
}

/** Only the functions that score have it. */
export const shippedModelPath = (): string => setting("SHIPPED_MODEL");
