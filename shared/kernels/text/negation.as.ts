import {
  AFFIRMATIVE,
  BACKWARD,
  CONTEXTS,
  CONTRAST,
  ENDS_CLAUSE,
  FLAGS,
  FORWARD,
  HASHTAG,
  KINDS,
  NEGATED,
  NEGATED_FIRST,
  NEGATOR,
  STOP_WORD,
} from "./layout";

/** Marks the negated content words and hashtags, in the direction that the language negates. */
export function markContexts(first: i32, end: i32, direction: i32): void {
  if (direction !== BACKWARD) markForward(first, end);
  for (let index = first; direction !== FORWARD && index < end; index++) {
    if ((flagsOf(index) & NEGATOR) === 0) continue;
    if (direction === BACKWARD || endsItsClause(index, end)) markBackward(first, index);
    else if (followsItsVerb(first, index)) store<u8>(index - 1, NEGATED_FIRST, CONTEXTS);
  }
}

/**
 * Negated contexts (Kiritchenko et al. §4.3 and §4.4): from a negator to the next clause-ending punctuation,
 * with the token right after the negator told apart.
 */
function markForward(first: i32, end: i32): void {
  let context = AFFIRMATIVE;
  for (let index = first; index < end; index++) {
    const flags = flagsOf(index);
    store<u8>(index, context * isContent(index), CONTEXTS);
    const goesOn = i32(context !== AFFIRMATIVE) & i32((flags & ENDS_CLAUSE) === 0);
    context = select<i32>(NEGATED_FIRST, NEGATED * goesOn, flags & NEGATOR);
  }
}

/** A negator that follows belongs to the predicate, so it reaches only the two nearest content words. */
function markBackward(first: i32, negator: i32): void {
  let context = NEGATED_FIRST;
  for (let index = negator - 1; index >= first && context <= NEGATED; index--) {
    if ((flagsOf(index) & (ENDS_CLAUSE | CONTRAST | NEGATOR)) !== 0) return;
    if (isContent(index) !== 0) store<u8>(index, context++, CONTEXTS);
  }
}

/** Whether no content word follows in its clause. */
function endsItsClause(negator: i32, end: i32): bool {
  for (let index = negator + 1; index < end && (flagsOf(index) & (ENDS_CLAUSE | CONTRAST)) === 0; index++) {
    if (isContent(index) !== 0) return false;
  }
  return true;
}

/** As in "j'aime pas ce film". A content word that comes after a function word is taken for the verb. */
function followsItsVerb(first: i32, negator: i32): bool {
  const areFunctionWords = negator - 2 >= first && (flagsOf(negator - 2) & flagsOf(negator) & STOP_WORD) !== 0;
  return areFunctionWords && isContent(negator - 1) !== 0;
}

function flagsOf(index: i32): i32 {
  return load<u8>(index, FLAGS);
}

function isContent(index: i32): i32 {
  return i32((flagsOf(index) & (NEGATOR | ENDS_CLAUSE | STOP_WORD)) === 0) & i32(load<u8>(index, KINDS) <= HASHTAG);
}
