/** The reader's own words, in all its languages, so that nothing that it needs is withheld. */

/** @type {{sum: string, fee: string, unpriced: string, quantity: string, letter: string, signs: string}} */
export const VOCABULARY = JSON.parse("__FROM_THE_READERS_TABLES__");

/** @param {string} text */
function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/**
 * Whether a text holds one of these entries as a whole word, whatever its case and accents.
 * @param {string} entries @returns {(text: string) => boolean}
 */
function mentions(entries) {
  const { letter } = VOCABULARY;
  /** @type {RegExp | undefined} */
  let pattern;
  return (text) => {
    pattern ??= new RegExp(`(?<!${letter})(?:${withoutAccents(entries)})(?!${letter})`);
    return pattern.test(withoutAccents(text.toLowerCase()));
  };
}

export const namesASum = mentions(VOCABULARY.sum);
export const namesAFee = mentions(VOCABULARY.fee);
/** "Free" or "not known yet", which stand where an amount would. */
export const standsForAnAmount = mentions(VOCABULARY.unpriced);
export const namesAQuantity = mentions(VOCABULARY.quantity);
