// A text is first split by none of a language's own rules, since its language is not known yet.

let rules = 0;
let met = 0;

/** For the text that is about to be split. */
export function useRules(given: i32): void {
  rules = given;
  met = 0;
}

/** Asked where a rule would change the tokens. */
export function applies(rule: i32): bool {
  met |= rule;
  return (rules & rule) !== 0;
}

/** Those that would change the latest text's tokens. By any others it need not be split again. */
export function rulesMet(): i32 {
  return met;
}
