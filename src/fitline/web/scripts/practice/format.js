// The saved form of the reader's progress. guide/progress-format.md describes it.

/** @typedef {"done" | "retry"} Result */
/** @typedef {{text: string, ticks: number[]}} Entry What a question's fields hold. */
/** @typedef {Entry & {time?: number, result?: Result, alternatives?: string[]}} Draft */
/** @typedef {{marks: number, outOf: number, time?: number}} Score */
/** @typedef {Score & {answers: [string, string][]}} Sitting */
/**
 * @typedef {object} Tables
 * @property {Map<string, Result>} results By the id of a question or drill.
 * @property {Map<string, number>} resultTimes When each result was recorded.
 * @property {Map<string, number>} drills The drill last shown, by kind.
 * @property {Map<string, Draft>} drafts By the id of a question.
 * @property {Map<string, Score>} exams Papers that are handed in, by the id of the first question.
 * @property {Map<string, Sitting[]>} sittings Earlier sittings of each paper, oldest first.
 */
/** @typedef {"valid" | "damaged" | "unrecognised" | "newer"} Validity */

const VERSION = 2;
const MAX_TIME = 8.64e15; // the range of Date

/** @type {Entry} */
export const BLANK_ENTRY = { text: "", ticks: [] };

/** @typedef {(value: any) => boolean} Validator */

/** @type {Validator} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Validator} */
const isTime = (value) => isCount(value) && value <= MAX_TIME;
/** @type {Validator} */
const isString = (value) => typeof value === "string";
/** @type {Validator} */
const isResult = (value) => value === "done" || value === "retry";
/** @type {Validator} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(isItem: Validator) => Validator} */
const arrayOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
/** @type {(isValid: Validator) => Validator} */
const optional = (isValid) => (value) => value === undefined || isValid(value);
/** @type {(fields: Record<string, Validator>) => Validator} */
const objectOf = (fields) => (value) =>
  isObject(value) &&
  Object.keys(value).every((name) => Object.hasOwn(fields, name)) &&
  Object.entries(fields).every(([name, isValid]) => isValid(value[name]));

const SCORE_FIELDS = { marks: isCount, outOf: isCount, time: optional(isTime) };

/** @type {Record<keyof Tables, Validator>} */
const ENTRY_VALIDATORS = {
  results: isResult,
  resultTimes: isTime,
  drills: isCount,
  drafts: objectOf({
    text: isString,
    ticks: arrayOf(isCount),
    time: optional(isTime),
    result: optional(isResult),
    alternatives: optional(arrayOf(isString)),
  }),
  exams: objectOf(SCORE_FIELDS),
  sittings: arrayOf(
    objectOf({
      ...SCORE_FIELDS,
      answers: arrayOf((pair) => arrayOf(isString)(pair) && pair.length === 2),
    }),
  ),
};

export function createTables() {
  const tables = Object.keys(ENTRY_VALIDATORS).map((name) => [name, new Map()]);
  return /** @type {Tables} */ (Object.fromEntries(tables));
}

/**
 * Keeps every valid entry of `json`. Version 2 only adds to version 1, so both are read alike.
 * @param {string} json
 * @returns {{tables: Tables, validity: Validity}}
 */
export function parseProgress(json) {
  const tables = createTables();
  let record;
  try {
    record = JSON.parse(json);
  } catch {
    return { tables, validity: "unrecognised" };
  }
  const hasVersion = isCount(record?.version) && record.version > 0;
  if (hasVersion && record.version > VERSION) return { tables, validity: "newer" };

  let isValid = hasVersion;
  let tableCount = 0;
  for (const [name, isValidEntry] of Object.entries(ENTRY_VALIDATORS)) {
    const saved = record?.[name];
    if (saved === undefined) continue;
    tableCount += 1;
    isValid &&= isObject(saved);
    /** @type {Map<string, unknown>} */
    const table = tables[/** @type {keyof Tables} */ (name)];
    for (const [id, entry] of Object.entries(isObject(saved) ? saved : {})) {
      if (isValidEntry(entry)) table.set(id, entry);
      else isValid = false;
    }
  }
  return { tables, validity: tableCount ? (isValid ? "valid" : "damaged") : "unrecognised" };
}

/** @param {Tables} tables */
export function serializeProgress(tables) {
  const objects = Object.entries(tables).map(([name, table]) => [name, Object.fromEntries(table)]);
  return JSON.stringify({ version: VERSION, ...Object.fromEntries(objects) });
}

/**
 * A handed-in paper's score with its typed answers, or undefined if it is not handed in.
 * @param {Tables} tables @param {string[]} questionIds
 * @returns {Sitting | undefined}
 */
export function getCurrentSitting({ exams, drafts }, questionIds) {
  const score = exams.get(questionIds[0]);
  /** @type {[string, string][]} */
  const answers = questionIds.map((id) => [id, drafts.get(id)?.text ?? ""]);
  return score && { ...score, answers: answers.filter(([, text]) => text.trim()) };
}
