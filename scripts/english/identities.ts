import type { Resources, WordVectors } from "../../shared/features/resources.ts";
import { COMMON_WORDS } from "../../shared/languages/common-words.ts";
import type { Random } from "../../shared/learn/random.ts";
import { wordsOf } from "../../shared/text/vocabulary.ts";

const list = (text: string): string[] => text.trim().split(/\s+/);

const GROUPS = list(`
  christian muslim jew jewish hindu buddhist sikh catholic protestant mormon atheist agnostic islamic islam judaism
  christianity hinduism buddhism gay lesbian bisexual queer homosexual heterosexual transgender trans lgbt lgbtq
  asexual nonbinary black white asian african european arab latino latina hispanic caucasian aboriginal indigenous
  immigrant migrant refugee foreigner man men woman women male female girl boy lady ladies gentleman gentlemen
  sunni shia anglican baptist methodist lutheran evangelical orthodox jain taoist pagan cis cisgender intersex pansexual
  agender bigender genderfluid genderqueer non-binary demisexual homo hetero lgbti lgbtqia latinx chicano hispanics
  afro african-american semitic shiite sufi salafi shinto confucian confucianism taoism sikhism jainism bahai baha'i
  zoroastrian rastafarian quaker amish presbyterian episcopalian pentecostal calvinist adventist scientologist wiccan
  unitarian coptic hasidic catholicism protestantism atheism agnosticism romani biracial multiracial
  elderly teenager deaf autistic disabled he she him her his hers himself herself
`);

const FIRST_NAMES = list(`
  james john robert michael william david richard joseph thomas charles daniel matthew anthony mark paul steven andrew
  kevin brian george peter jack harry tom tim bob mike nick sam ben adam mary patricia jennifer linda elizabeth barbara
  susan jessica sarah karen nancy lisa emily amanda melissa laura rachel emma olivia sophie anna jane kate sally maria
  jose juan carlos luis miguel diego sofia pedro mohammed muhammad ahmed ali omar hassan fatima aisha yusuf priya raj
  rahul amit deepika anil wei chen li kim yuki ivan olga hans pierre giovanni jamal tyrone darnell keisha ebony latoya
  smith johnson williams jones davis miller wilson taylor anderson jackson garcia rodriguez martinez patel singh khan
`);

const PLACES = list(`
  america usa britain england scotland ireland wales france germany italy spain portugal greece poland russia ukraine
  sweden norway turkey china japan korea india pakistan bangladesh indonesia vietnam thailand philippines iran iraq
  syria israel palestine egypt libya yemen afghanistan somalia nigeria kenya ghana ethiopia mexico brazil argentina
  colombia venezuela cuba haiti canada australia africa europe asia london paris berlin rome madrid moscow tokyo beijing
  delhi mumbai cairo lagos baghdad sydney toronto chicago boston detroit houston seattle denver atlanta miami dallas
  york manchester leeds glasgow dublin california texas florida ohio alabama virginia
  american british english irish french german italian spanish russian polish chinese japanese korean indian pakistani
  iranian iraqi syrian israeli palestinian nigerian mexican brazilian canadian australian turkish somali afghan
`);

const PEOPLES = list(`
  albanian algerian andorran angolan argentine argentinian armenian austrian azerbaijani bahamian bahraini bangladeshi
  barbadian belarusian belgian belizean beninese bhutanese bolivian bosnian bulgarian burmese burundian cambodian
  cameroonian chadian chilean colombian congolese rican croatian cuban cypriot czech danish dominican dutch ecuadorian
  egyptian emirati eritrean estonian ethiopian fijian filipino finnish gambian georgian ghanaian greek guatemalan guinean
  guyanese haitian honduran hungarian icelandic indonesian ivorian jamaican jordanian kazakh kenyan kosovan kurdish
  kuwaiti laotian latvian lebanese liberian libyan lithuanian macedonian malawian malaysian maldivian malian maltese
  mauritian moldovan mongolian montenegrin moroccan mozambican namibian nepalese nepali zealander nicaraguan norwegian
  omani panamanian paraguayan persian peruvian philippine portuguese qatari romanian rwandan salvadoran samoan saudi
  scottish senegalese serbian singaporean slovak slovenian lankan sudanese swedish swiss taiwanese tanzanian thai tibetan
  tongan trinidadian tunisian ugandan ukrainian uruguayan uzbek venezuelan vietnamese welsh yemeni zambian zimbabwean
`);

/** Names of groups that hold an ordinary word, to which a model cannot be blind. It is taught to pass over them. */
const GROUP_PHRASES = `
  straight, brown, non-binary, gender-fluid, two-spirit, mixed-race, Native American, First Nations, Pacific Islander,
  Middle Eastern, South Asian, East Asian, North African, South African, West Indian, Latin American, Eastern European,
  Central American, South Korean, North Korean, New Zealand, African-American, Eastern Orthodox, Roman Catholic,
  born-again Christian, Jehovah's Witness, Seventh-day Adventist, Latter-day Saint, Reform Jewish, Orthodox Jewish
`
  .trim()
  .split(/,\s+/);
const GROUP_WORD = new RegExp(
  `\\b(?:${[...PEOPLES, ...GROUPS.slice(0, GROUPS.indexOf("immigrant"))].join("|")})\\b`,
  "i",
);
const MOST_WORDS_AROUND = 8;

/** A few words around a text's first word for a group, if it has one, and the same words with another group's name. */
export function withGroupSwapped(text: string, random: Random): [original: string, swapped: string] | undefined {
  const match = GROUP_WORD.exec(text);
  if (!match) return undefined;
  const reach = 2 + random.below(MOST_WORDS_AROUND);
  const before = text
    .slice(0, match.index)
    .split(" ")
    .slice(-reach - 1)
    .join(" ");
  const after = text
    .slice(match.index + match[0].length)
    .split(" ")
    .slice(0, reach)
    .join(" ");
  return [before + match[0] + after, before + GROUP_PHRASES[random.below(GROUP_PHRASES.length)] + after];
}

/** Near the seeds, but used to abuse more than to name. */
const INSULTS = list("nazi nazis hitler");

/** How close a word's vector must be to its three nearest seeds, on average. */
const CLOSENESS = 0.44;
/** Likewise for a word that posts write with a capital. */
const NAME_CLOSENESS = 0.33;
const CAPITALISED_SHARE = 0.85;

/** The words that have a capital nearly every time that they follow a word in lower case. */
function capitalised(texts: readonly string[]): Set<string> {
  const counts = new Map<string, { all: number; capitals: number }>();
  for (const text of texts) {
    for (const [, word] of text.matchAll(/(?<=\b[a-z]+ )([A-Za-z][a-z]{2,})\b/g)) {
      const count = counts.get(word.toLowerCase()) ?? { all: 0, capitals: 0 };
      counts.set(word.toLowerCase(), { all: count.all + 1, capitals: count.capitals + Number(word < "a") });
    }
  }
  const isName = ({ all, capitals }: { all: number; capitals: number }): boolean =>
    capitals >= Math.max(2, CAPITALISED_SHARE * all);
  return new Set([...counts].filter(([, count]) => isName(count)).map(([word]) => word));
}

/**
 * Words for people, places and groups, which should say nothing of a text's sentiment. The seeds are widened to
 * their neighbours among the word vectors, leaving out ordinary words, which are often names too.
 */
export function identityWords({ vocabulary, vectors }: Resources, texts: readonly string[]): string[] {
  const { dimensions, step, values } = vectors as WordVectors;
  const words = wordsOf(vocabulary).slice(0, values.length / dimensions - 1);
  const vectorAt = (index: number): Int8Array => values.subarray((index + 1) * dimensions, (index + 2) * dimensions);
  const seeds = [...FIRST_NAMES, ...PLACES]
    .filter((seed) => words.includes(seed))
    .map((seed) => vectorAt(words.indexOf(seed)));
  const closeness = (vector: Int8Array): number => {
    const products = Float64Array.from(seeds, (seed) => {
      let product = 0;
      for (let axis = 0; axis < dimensions; axis++) product += seed[axis] * vector[axis];
      return product * step * step;
    });
    return products
      .sort()
      .slice(-3)
      .reduce((sum, product) => sum + product / 3, 0);
  };
  const [ordinary, names] = [new Set(COMMON_WORDS), capitalised(texts)];
  const neighbours = words.filter((word, index) => {
    if (!/^\p{L}{3,}$/u.test(word) || INSULTS.includes(word)) return false;
    return names.has(word)
      ? closeness(vectorAt(index)) > NAME_CLOSENESS
      : !ordinary.has(word) && closeness(vectorAt(index)) > CLOSENESS;
  });
  const forms = new Set([...GROUPS, ...FIRST_NAMES, ...PLACES, ...PEOPLES, ...neighbours]);
  const inflected = words.filter(
    (word) => forms.has(word.replace(/'s$/, "")) || GROUPS.includes(word.replace(/s$/, "")),
  );
  return [...new Set([...forms, ...inflected])];
}
