// Reduces the pages and the queries to the same tokens, however a word or symbol is spelt.

const GREEK_NAMES = new Map(
  Object.entries({
    α: "alpha",
    β: "beta",
    γ: "gamma",
    δ: "delta",
    ε: "epsilon",
    θ: "theta",
    λ: "lambda",
    μ: "mu",
    π: "pi",
    ρ: "rho",
    σ: "sigma",
    χ: "chi",
    "∑": "sigma",
    "∂": "partial",
    "√": "sqrt",
  }),
);
const SYMBOL = "(?:[a-z]|beta|sigma|lambda|theta|epsilon|mu|chi)";

/** Each pattern with its replacement, in order. */
const REWRITES = /** @type {[RegExp, string][]} */ ([
  [/\\(hat|bar) ?\{?\\?([a-z]+)\}?/g, "$2 $1 "], // TeX
  [/\b([a-z]) ?(?:['’′]|\^\{?(?:t|\\top)\}?|\.t ?@) ?([a-z])\b(?<!['’][sdm])/g, "$1t$2"], // as XᵀX
  [/\\(?:math[a-z]+|text|var(?=eps))|['’]s\b|['’]/g, ""],
  [/\u0302/g, " hat "],
  [/\u0304/g, " bar "],
  [/\p{M}/gu, ""],
  [/\bs[_ ]\{?([xy]{2})\b/g, "s$1"],
  [/\bb[_ ]?([01])\b/g, "beta $1"],
  [
    new RegExp(
      String.raw`\b(?![tw]hat)(${SYMBOL})[ _-]*(\d?)[ _-]*(hat|bar)(?![a-z])[ _{]*(\d(?![\d.]))?`,
      "g",
    ),
    "$1 $2$4 $1$3 ",
  ],
  [new RegExp(String.raw`\b(${SYMBOL})(?:[ -]*(?:squared?|sq)\b| *(?:\^|\*\*)\{?2)`, "g"), "$12"],
  [/\b(beta|lambda|theta|sigma)[ _{]*(\d)(?![\d]|\.\d)/g, "$1 $1$2"],
  [/\btype (?:1|i|one)\b/g, "type1"],
  [/\btype (?:2|ii|two)\b/g, "type2"],
  [/\b([tfpz])(value|test|stat)/g, "$1 $2"],
  [/\bq[^a-z]?q(?=plot|\b)/g, "qq "],
  [/\b(non|over|under|multi)-(?=[a-z])/g, "$1"],
]);

/** American spellings, then inflections. They need not give a word, only the same one. */
const STEMMING_RULES = /** @type {[RegExp, string][]} */ ([
  [/([iy])z(?=e|ing|ation)/, "$1s"],
  [/sked/, "sced"],
  [/ysis$/, "yse"],
  [/(?<=.{3})our/, "or"],
  [/(?<=cent|met)er(?=s?$)|(?<=cent)er(?=ed|ing)/, "r"],
  [/(?<=.{3})ies$/, "y"],
  [/(?<=.{2}[^siu])s$/, ""],
  [/(?<=.{3})(?:ing|ed)$/, ""],
  [/(?<=.{4})(?:ation|ity|ence|ent(?<=pendent))$/, ""],
  [/(?<=.{4})ate?$|(?<=.{3})e$/, ""],
  [/(?<=.{2}([lnpt]))\1$/, ""],
]);

const STOP_WORDS = new Set(
  `a an and are as at be by can do does for from how i if in is it its me my of on or so that the
  this to use versus vs was we what when where which with you your`.split(/\s+/),
);

/** Lower-case words, with symbols named: β̂₁ gives beta, beta1 and betahat. @param {string} text */
export function splitWords(text) {
  const named = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[α-ω∑∂√]/g, (symbol) => ` ${GREEK_NAMES.get(symbol) ?? symbol} `);
  const rewritten = REWRITES.reduce((result, rule) => result.replace(...rule), named);
  return [...(rewritten.match(/\d+(?:\.\d+)?|\p{L}[\p{L}\d]*/gu) ?? [])];
}

/** @type {Map<string, string>} */
const stems = new Map();

/** @param {string} word */
export function stemWord(word) {
  const stem =
    stems.get(word) ?? STEMMING_RULES.reduce((rest, rule) => rest.replace(...rule), word);
  stems.set(word, stem);
  return stem;
}

/** @param {string} word */
export function isContentWord(word) {
  return !STOP_WORDS.has(word);
}

/** @param {string} text */
export function tokenize(text) {
  return splitWords(text).filter(isContentWord).map(stemWord);
}
