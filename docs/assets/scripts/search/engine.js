// Ranks sections for a query. MiniSearch scores the words; phrases and spelling are handled here.

import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { SYNONYMS } from "./synonyms.js";
import { isContentWord, splitWords, stemWord, tokenize } from "./tokens.js";

/**
 * @typedef {object} Section An entry of the index that hooks/search.py writes.
 * @property {string} url
 * @property {string} title
 * @property {string} pageTitle
 * @property {string} text
 * @property {string[]} terms The glossary terms that it teaches.
 * @property {number} boost
 */
/** @typedef {{section: Section, tokens: string[], score: number}} Hit */

const MAX_VARIANTS = 12;
const FIELD_BOOSTS = { title: 2.5, terms: 2, text: 1, pageTitle: 0.5 };
const SYNONYM_WEIGHT = 0.75;
const PARTIAL_MATCH_WEIGHT = 0.8;
const FORMULA_PATTERN = /^(?: (?:\p{L}|\d+)){3,} $/u; // such as "n p 1"

/** Spaces at both ends, so that `includes` matches whole tokens. @param {string[]} tokens */
const joinTokens = (tokens) => ` ${tokens.join(" ")} `;
/** @param {string} text */
const toPhrase = (text) => joinTokens(tokenize(text));
/** Stop words count inside quotation marks. @param {string} text */
const toExactPhrase = (text) => joinTokens(splitWords(text).map(stemWord));

export class SearchEngine {
  /** The frequency of each word, for correcting and completing. @type {SearchableMap<number>} */
  #vocabulary = new SearchableMap();
  /** The number of sections that hold each token. @type {Map<string, number>} */
  #sectionCounts = new Map();
  #synonyms = SYNONYMS.map((row) => row.map(toPhrase));
  #index = new MiniSearch({
    fields: Object.keys(FIELD_BOOSTS),
    tokenize: (phrase) => phrase.match(/\S+/g) ?? [],
    searchOptions: { boost: FIELD_BOOSTS },
  });

  /** @param {Section[]} sections */
  constructor(sections) {
    this.sections = sections;
    this.documents = sections.map(({ title, terms, text, pageTitle }, id) => ({
      id,
      title: toPhrase(title),
      terms: terms.map(toPhrase).join(""),
      termPhrases: terms.map(toPhrase),
      text: toPhrase(text),
      pageTitle: toPhrase(pageTitle),
    }));
    this.#index.addAll(this.documents);
    for (const { title, text } of this.documents) {
      for (const token of new Set((title + text).split(" "))) {
        this.#sectionCounts.set(token, (this.#sectionCounts.get(token) ?? 0) + 1);
      }
    }
    const texts = [...sections.map(({ title, text }) => `${title} ${text}`), ...SYNONYMS.flat()];
    const counts = new Map();
    for (const word of texts.flatMap(splitWords)) counts.set(word, (counts.get(word) ?? 0) + 1);
    for (const [word, count] of counts) this.#vocabulary.set(word, count);
    this.stems = new Set([...counts.keys()].map(stemWord));
  }

  /**
   * @param {string} query
   * @returns {{hits: Hit[], correction: string}} `correction` is empty if no word was respelt.
   */
  search(query) {
    const typed = splitWords(query);
    const words = typed.flatMap((word) => this.#correctWord(word));
    const correction = words.join(" ") === typed.join(" ") ? "" : words.join(" ");
    const phrase = toPhrase(correction || query); // "r squared" is one token

    /** @type {Map<number, Hit>} */
    const best = new Map();
    for (const variant of this.#expandSynonyms(phrase)) {
      const tokens = [...new Set(variant.trim().split(" "))];
      const substitutes = tokens.filter((token) => !phrase.includes(joinTokens([token])));
      const results = this.#index.search(variant);
      // Scores of different wordings are not comparable, so each is relative to its own best.
      const scale = (variant === phrase ? 1 : SYNONYM_WEIGHT) / (results[0]?.score ?? 1);
      for (const { id, score, queryTerms } of results) {
        if (!substitutes.every((token) => queryTerms.includes(token))) continue;
        const coverage = this.#sumRarity(queryTerms) / this.#sumRarity(tokens);
        const isPartial = queryTerms.length < tokens.length;
        const weight = isPartial ? PARTIAL_MATCH_WEIGHT * coverage : this.#weighPhrase(id, variant);
        const section = this.sections[id];
        const hit = { section, tokens: queryTerms, score: score * scale * weight * section.boost };
        if (hit.score > (best.get(id)?.score ?? 0)) best.set(id, hit);
      }
    }
    const hits = [...best.values()].sort((a, b) => b.score - a.score);

    const quoted = [...query.matchAll(/["“„]([^"“”]+)["”“]/g)].map(([, text]) =>
      toExactPhrase(text),
    );
    if (!quoted.length) return { hits, correction };
    const exactHits = hits.filter(({ section }) => {
      const text = toExactPhrase(`${section.title} ${section.text}`);
      return quoted.every((each) => text.includes(each));
    });
    // With no exact match, the words alone are more use than nothing.
    return exactHits.length
      ? { hits: exactHits, correction: "" }
      : { hits, correction: words.join(" ") };
  }

  /** How much better a section is for holding the tokens together. @param {number} id @param {string} phrase */
  #weighPhrase(id, phrase) {
    const { title, termPhrases, text } = this.documents[id];
    if (termPhrases.includes(phrase)) return 6;
    if (title === phrase) return 3;
    if (title.includes(phrase)) return 2;
    if (!text.includes(phrase)) return 1;
    return FORMULA_PATTERN.test(phrase) ? 6 : 1.5; // lone letters mean nothing apart
  }

  /** The total inverse document frequency, so that a rare word outweighs a common one. @param {string[]} tokens */
  #sumRarity(tokens) {
    const sectionCounts = tokens.map((token) => this.#sectionCounts.get(token) ?? 1);
    return sectionCounts.reduce((sum, count) => sum + Math.log1p(this.sections.length / count), 0);
  }

  /** @param {string} phrase */
  #expandSynonyms(phrase) {
    let variants = [phrase];
    for (const row of this.#synonyms) {
      const [name] = row
        .filter((each) => phrase.includes(each))
        .sort((a, b) => b.length - a.length);
      if (!name) continue;
      const replaced = variants.flatMap((variant) =>
        row.map((other) => variant.replace(name, other)),
      );
      variants = [...new Set([...variants, ...replaced])].slice(0, MAX_VARIANTS);
    }
    return variants;
  }

  /** For an unknown word: its completion, its nearest spelling, or its two halves. @param {string} word */
  #correctWord(word) {
    if (!isContentWord(word) || this.stems.has(stemWord(word)) || /^\d/.test(word)) return [word];
    const maxDistance = word.length > 7 ? 2 : word.length > 3 ? 1 : 0;
    const indices = Array.from({ length: word.length - 1 }, (_, index) => index + 1);
    const transposed = indices.map(
      (i) => word.slice(0, i - 1) + word[i] + word[i - 1] + word.slice(i + 1),
    );
    const near = [...this.#vocabulary.fuzzyGet(word, maxDistance)];
    /** @param {number} distance */
    const listAtDistance = (distance) => near.filter(([, [, d]]) => d === distance).map(([w]) => w);
    /** @param {string[]} candidates */
    const pickCommonest = (candidates) =>
      candidates
        .filter((each) => this.#vocabulary.has(each))
        .sort((a, b) => (this.#vocabulary.get(b) ?? 0) - (this.#vocabulary.get(a) ?? 0))[0];

    const close =
      pickCommonest([...this.#vocabulary.atPrefix(word).keys()]) ??
      pickCommonest([...transposed, ...listAtDistance(1)]);
    if (close) return [close];
    const halves = indices
      .map((index) => [word.slice(0, index), word.slice(index)])
      .find((pair) => pair.every((half) => half.length > 2 && this.#vocabulary.has(half)));
    return halves ?? [pickCommonest(listAtDistance(2)) ?? word];
  }
}
