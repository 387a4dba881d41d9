/** Split a table whose columns are separated by spaces, which also occur inside its labels. */

import { greatest, max, mode } from "d3-array";
import { cleanCell, countNumbers, hasTwoNumbers, isNumber, isText } from "./cells.js";
import { SAMPLE_ROW_COUNT } from "./limits.js";

/** @typedef {{text: string, start: number, end: number}} Token */

/** A quotation, or a run of non-spaces. A non-breaking space between digits groups thousands. */
const TOKEN = /"[^"]*"|(?:\S|(?<=\d)[\u00a0\u202f\u2009](?=\d{3}(?!\d)))+/g;

/** @type {(line: string) => Token[]} */
const tokenize = (line) =>
  Array.from(line.matchAll(TOKEN), ({ 0: text, index }) => ({
    text: cleanCell(text),
    start: index,
    end: index + text.length,
  }));

/** @param {Token[]} tokens */
const getTexts = (tokens) => tokens.map(({ text }) => text);

/** @type {(tokens: Token[], shouldJoin: (left: Token, right: Token) => boolean) => Token[]} */
function joinTokens(tokens, shouldJoin) {
  /** @type {Token[]} */
  const joined = [];
  tokens.forEach((token, index) => {
    const last = joined.at(-1);
    if (last && shouldJoin(tokens[index - 1], token))
      Object.assign(last, { text: `${last.text} ${token.text}`, end: token.end });
    else joined.push({ ...token });
  });
  return joined;
}

/** @param {Token[]} tokens */
const joinWords = (tokens) =>
  joinTokens(tokens, (left, right) => isText(left.text) && isText(right.text));

/** One cell for each column, from the tokens that end within it. @type {(tokens: Token[], columnEnds: number[]) => string[]} */
function assignToColumns(tokens, columnEnds) {
  /** @type {string[][]} */
  const cells = columnEnds.map(() => []);
  for (const { text, end } of tokens)
    cells.at(columnEnds.findIndex((columnEnd) => end <= columnEnd))?.push(text);
  return cells.map((texts) => texts.join(" "));
}

/** Where each column ends, if the rows are aligned as R and pandas print them. @param {Token[][]} rows */
function findColumnEnds(rows) {
  /** @type {boolean[]} */
  const isOccupied = [];
  for (const { start, end } of rows.flat())
    for (let position = start; position < end; position++) isOccupied[position] = true;
  const ends = isOccupied.flatMap((_, position) => (isOccupied[position + 1] ? [] : position + 1));
  // Ragged rows spread one variable over several columns, or merge several into one.
  if (ends.length > (max(rows, ({ length }) => length) ?? 0)) return undefined;
  const isAligned = rows.every((tokens) => {
    const cells = assignToColumns(tokens, ends);
    return hasTwoNumbers(cells) && !cells.some((cell) => hasTwoNumbers(cell.split(" ")));
  });
  return isAligned ? ends : undefined;
}

/** Match names to the columns at whose right edges they end. @type {(tokens: Token[], columnEnds: number[]) => string[] | undefined} */
function alignNamesByPosition(tokens, columnEnds) {
  // A paste may lose the indent of its first line.
  const indent = tokens[0].start ? 0 : (columnEnds.at(-1) ?? 0) - tokens[tokens.length - 1].end;
  const shifted = tokens.map((token) => ({ ...token, end: token.end + indent }));
  const isNamed = (/** @type {number} */ end) => shifted.some((token) => token.end === end);
  if (indent < 0 || !columnEnds.slice(-2).every(isNamed)) return undefined;
  return assignToColumns(shifted, columnEnds);
}

/** Match names to `width` columns. R and pandas give the first no name. @type {(tokens: Token[], width: number) => string[] | undefined} */
function alignNamesByCount(tokens, width) {
  const names = tokens.length > width && /^#$|:$/.test(tokens[0].text) ? tokens.slice(1) : tokens;
  const splits = [
    joinTokens(names, (left, right) => right.start - left.end === 1),
    joinTokens(names, (_, right) => /^\(|^[^(]*\)$/.test(right.text)),
    names,
  ].map(getTexts);
  const exact = splits.find(({ length }) => length === width);
  const short = splits.find(({ length }) => length === width - 1 && length >= 2);
  return exact ?? (short && ["", ...short]);
}

/** The longest run of numeric rows between lines of text. Prose may hold numbers too. @param {Token[][]} sample */
function findDataRows(sample) {
  /** @type {Token[][][]} */
  const runs = [[]];
  for (const tokens of sample) {
    const numberCount = countNumbers(getTexts(tokens));
    if (numberCount >= 2) runs[runs.length - 1].push(tokens);
    else if (tokens.length && !numberCount) runs.push([]);
  }
  return greatest(runs, ({ length }) => length) ?? [];
}

/** @type {(lines: string[]) => string[][]} */
export function splitAtWhitespace(lines) {
  const sample = lines.slice(0, SAMPLE_ROW_COUNT).map(tokenize);
  const dataRows = findDataRows(sample);
  const start = sample.indexOf(dataRows[0]);
  const patterns = new Set(
    dataRows.map((tokens) => `${getTexts(tokens).map((text) => isText(text))}`),
  );
  const columnEnds = findColumnEnds(dataRows);
  const above = sample.slice(0, start).findLast(({ length }) => length) ?? [];
  const tokenCount = dataRows[0]?.length;
  // Adjacent words are one label, unless the names or the alignment show that they are not.
  const keepsWords =
    patterns.size === 1 &&
    (columnEnds?.length === tokenCount || [tokenCount, tokenCount - 1].includes(above.length));

  /** @type {(tokens: Token[]) => string[]} */
  function splitRow(tokens) {
    if (keepsWords && tokens.length === tokenCount) return getTexts(tokens);
    const isAligned =
      columnEnds &&
      (dataRows.includes(tokens) ||
        tokens.slice(-2).every((token) => columnEnds.includes(token.end)));
    return isAligned && tokens.length
      ? assignToColumns(tokens, columnEnds)
      : getTexts(joinWords(tokens));
  }
  const width = mode(dataRows, (tokens) => splitRow(tokens).length);
  /** @type {(tokens: Token[]) => string[]} */
  function splitNames(tokens) {
    const byPosition =
      columnEnds?.length === width ? alignNamesByPosition(tokens, columnEnds) : undefined;
    return byPosition ?? alignNamesByCount(tokens, width) ?? getTexts(joinWords(tokens));
  }
  return lines.map((line, index) => {
    const tokens = sample[index] ?? tokenize(line);
    const isHeading =
      index < start ? !hasTwoNumbers(getTexts(tokens)) : !tokens.some(({ text }) => isNumber(text));
    return tokens.length && isHeading ? splitNames(tokens) : splitRow(tokens);
  });
}
