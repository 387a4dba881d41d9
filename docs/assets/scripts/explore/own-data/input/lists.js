/** Split text that holds lists, not a table. Each list becomes one row, after its name if any. */

import { range, sum } from "d3-array";
import { cleanCell, countNumbers, getWidth, isNumber, isText, quoteCell } from "./cells.js";

/** @typedef {import("./formats.js").Cells} Cells */

const BRACKETED = /[([{]([^()[\]{}]*)[)\]}]/g;
/** A function that makes a list of its arguments, or the label of a point, as in P1(2, 3). */
const LIST_CONSTRUCTOR = /^(\p{L}\d*|(as)?array|series|list|tuple|tensor|vector)$/iu;
const ASSIGNED_NAME =
  /([\p{L}_][\p{L}\p{N}_.]*|(?<=["'])[^"'\n]+(?=["']))["']?\]?\s*(?:=|<-|:)\s*([\w.]*\(\s*){0,2}[\w.]*$/u;
/** `[[1], [2], [3]]`, the shape that scikit-learn takes. */
const COLUMN_VECTOR = /\[\s*(\[ *[-+.\de]+ *\][,\s]*){2,}\]/g;
/** The lookbehind matches backwards from the end, which is much faster than a search. */
const CALLEE = /$(?<=([\p{L}\p{N}_]+))/u;
const STANDALONE_NUMBER = /(?<![\p{L}\p{N}_.])\d/gu;
/** R starts each line of a vector with the index of its first value. */
const R_INDEX = /^ *\[\d+\] /;
const MAX_RANGE_LENGTH = 1000;
const NAME_SEARCH_LENGTH = 80;

/** Split at the strongest separator present. @param {string} text */
function splitItems(text) {
  const content = text
    .replace(/^[\s,;]+/, "")
    .trimEnd()
    .replace(/(?<=\d)\.$/, "") // the end of a sentence
    .replace(/(?<=\d),? and (?=\S+$)/, text.includes(",") ? ", " : " ");
  /** @param {RegExp} separator */
  const splitAt = (separator) => content.split(separator).map(cleanCell);
  let items = splitAt(/[ \n]+/);
  if (content.includes(";")) items = splitAt(/;\s*|\n/);
  else if (/[^,]\t/.test(content)) items = splitAt(/[\t\n]/);
  else if (/,\s/.test(content)) {
    // In "1,200, 1,500" the tight commas belong to the numbers.
    items = splitAt(/,\s+|,$|\n/);
    if (items.some((item) => item.includes(",") && !isNumber(item))) items = splitAt(/,\s*|\n/);
  } else if (items.length === 1) items = splitAt(/,/);
  return items.slice(0, getWidth(items));
}

/** @param {string[]} items */
const isList = (items) => items.length >= 2 && 2 * items.filter(isText).length <= items.length;

/** @type {(lists: {name?: string, items: string[]}[]) => string[][]} */
function toRows(lists) {
  const hasNames = lists.some(({ name }) => name);
  return lists.map(({ name, items }) => (hasNames ? [name ?? "", ...items] : items));
}

/** Write out R's `1:5` or `seq(1, 9, by = 2)`, and Python's `range(1, 6)` or `np.arange(1, 6)`. @param {string} text */
function expandRanges(text) {
  /** @type {(match: string, start: number, stop: number, step: number) => string} */
  const expand = (match, start, stop, step) =>
    step > 0 && (stop - start) / step <= MAX_RANGE_LENGTH
      ? `[${range(start, stop, step).join(", ")}]`
      : match;
  return text
    .replace(/(?<=(?:=|<-) *(?:c\()?)(\d+):(\d+)(?= *([,);]|$))/gm, (match, first, last) =>
      expand(match, +first, +last + 1, 1),
    )
    .replace(/\bseq\((-?\d+), *(\d+)(?:, *(?:by *= *)?(\d+))?\)/g, (match, first, last, step = 1) =>
      expand(match, +first, +last + 1, +step),
    )
    .replace(
      /\b(?:np\.a)?range\((?:(-?\d+), *)?(\d+)(?:, *(\d+))?\)/g,
      (match, start = 0, stop, step = 1) => expand(match, +start, +stop, +step),
    );
}

/**
 * Lists and pairs in any brackets: `x <- c(1, 2)`, `np.array([1, 2])`, `(1, 2), (2, 4)`.
 * @type {(text: string) => Cells | undefined}
 */
export function splitBrackets(source) {
  const text = expandRanges(source)
    .replace(COLUMN_VECTOR, (match) => `[${match.replace(/[[\]]/g, "").replace(/\s+/g, " ")}]`)
    .replace(/(?<=\d)L\b/g, "") // R's integer suffix
    .replace(/\.reshape\([-\d, ()]*\)|^ *\[\d+,?\]/gm, "")
    .replace(/np\.\w+\d\(([^()]*)\)/g, "$1");
  /** @type {{name?: string, items: string[]}[]} */
  const lists = [];
  /** @type {string[][]} */
  const nameLists = [];
  const remainder = text.replace(BRACKETED, (match, content, offset) => {
    const before = text.slice(Math.max(0, offset - NAME_SEARCH_LENGTH), offset);
    const callee = match[0] === "(" && CALLEE.exec(before)?.[1];
    if (callee && !LIST_CONSTRUCTOR.test(callee)) return match;
    const items = splitItems(content);
    // MATLAB ends each row of a matrix with a semicolon.
    const matrix = content.includes(";") && items.map(splitItems);
    if (matrix && !countNumbers(items) && matrix.every(isList)) {
      for (const row of matrix) lists.push({ items: row });
    } else if (isList(items) && items.some((item) => isNumber(item))) {
      lists.push({
        name: /[=:<]/.test(before) ? ASSIGNED_NAME.exec(before)?.[1] : undefined,
        items,
      });
    } else {
      nameLists.push(items.map((item) => item.replace(/^'(.*)'$/, "$1")));
      return match;
    }
    return " ";
  });
  const ignoredCount = remainder.match(STANDALONE_NUMBER)?.length ?? 0;
  if (lists.length < 2 || ignoredCount >= sum(lists, ({ items }) => items.length)) return undefined;

  // The name in `points = [(1, 2), (2, 4)]` belongs to no single list.
  const hasNames = lists.filter(({ name }) => name).length >= 2;
  const rows = hasNames ? toRows(lists) : lists.map(({ items }) => items);
  const header = nameLists.find((names) => names.length === rows[0].length && names.every(isText));
  const ignoredLine = remainder.split("\n").find((line) => line.match(STANDALONE_NUMBER));
  return {
    rows: header && !hasNames ? [header, ...rows] : rows,
    notes: ignoredLine
      ? [`Numbers outside the lists are ignored, as in ${quoteCell(ignoredLine.trim())}.`]
      : [],
  };
}

/** A label and its values, where `=`, `:` or `<-` may come between. @param {string} line */
function splitLabel(line) {
  const [, name, operator, values] =
    /^\s*([^=:]{1,60}?)\s*(=|:|<-)(.*)$/.exec(line) ??
    /^\s*(\p{L}[^,;\t]{0,60}?)()(?: +(?=[-−+\p{Sc}.]*\d)(.*))?$/u.exec(line.trimEnd()) ??
    [];
  return name && /\p{L}/u.test(name) ? { name, operator, values: values ?? "" } : undefined;
}

/**
 * Named lists without brackets: `x = 1, 2, 3`, or a name with its values on the lines below.
 * @type {(text: string) => Cells | undefined}
 */
export function splitNamedLists(text) {
  const lines = text
    .replace(/^\$(?=\p{L})/gmu, "") // R's name of a list element
    .replace(/(?<=[\d)\]}])[,;. ]+(and +)?(?=\p{L}[\p{L}\p{N}_]{0,30} *[=:])/gu, "\n")
    .replace(/(?<=\d,? and [-−]?[\d.]*\d)[,;. ]+(and +)?(?=\p{L})/gu, "\n") // a list in prose ends
    .split("\n");
  /** @type {{name: string, mayWrap: boolean, lines: string[]}[]} */
  const blocks = [];
  for (const line of lines) {
    const label = splitLabel(line);
    if (label) blocks.push({ name: label.name, mayWrap: label.operator === "=", lines: [] });
    const values = (label?.values ?? line)
      .replace(R_INDEX, "")
      .replace(/[[\]{}]/g, "")
      .trim();
    if (!values) continue;
    const block = blocks.at(-1);
    if (!block) return undefined;
    block.lines.push(values);
    block.mayWrap ||= R_INDEX.test(line) || values.endsWith(",");
  }
  const lists = [];
  for (const { name, mayWrap, lines: valueLines } of blocks) {
    const items = splitItems(valueLines.join("\n"));
    if (countNumbers(items) < 2) continue; // a title
    const isTableUnderTitle = !mayWrap && ![1, items.length].includes(valueLines.length);
    if (isTableUnderTitle || !isList(items)) return undefined;
    lists.push({ name: cleanCell(name), items });
  }
  const nameCount = new Set(lists.map(({ name }) => name)).size;
  return lists.length >= 2 && nameCount === lists.length ? { rows: toRows(lists) } : undefined;
}

/**
 * Records of named values: `x = 1, y = 2` on each line, or JSON objects.
 * @type {(text: string) => Cells | undefined}
 */
export function splitRecords(text) {
  const field = /["']?(\p{L}[^"'=:,;\n]{0,40}?)["']? *[=:] *("[^"\n]*"|[^\s;)]*[^\s,;)]|)/gu;
  const records = text
    .split(text.includes("{") ? /[{}]/ : "\n")
    .map((record) => [...record.replace(/,(?=["'\p{L}])/gu, ", ").matchAll(field)])
    .map((matches) => new Map(matches.map(([, name, value]) => [name, cleanCell(value)])))
    .filter((record) => countNumbers([...record.values()]) > 0);
  const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
  const completeCount = records.filter((record) => record.size === names.length).length;
  if (names.length < 2 || completeCount < 2) return undefined;
  return { rows: [names, ...records.map((record) => names.map((name) => record.get(name) ?? ""))] };
}

/**
 * Printouts of pandas Series: an index and a value on each line, then a footer with the name.
 * @type {(text: string) => Cells | undefined}
 */
export function splitSeries(text) {
  const parts = text.split(/^(?:Name: (.*?), )?(?:Length: \d+, )?dtype: \w+ *$/m);
  const lists = range(0, parts.length - 1, 2).map((index) => ({
    name: parts[index + 1],
    items: Array.from(
      parts[index].matchAll(/^\S.* {2}(\S+) *$|^ +(\.{2,}) *$/gm),
      (m) => m[1] ?? m[2],
    ),
  }));
  return lists.length >= 2 ? { rows: toRows(lists) } : undefined;
}

/**
 * Pairs without brackets, several to a line: `1,2 2,4 3,5`.
 * @type {(text: string) => Cells | undefined}
 */
export function splitBarePairs(text) {
  const rows = text
    .trim()
    .split(/[; \n]+/)
    .map((pair) => pair.split(","));
  const isPair = (/** @type {string[]} */ cells) =>
    cells.length === 2 && cells.every((cell) => isNumber(cell) && !/^0\d/.test(cell));
  return rows.every(isPair) ? { rows } : undefined;
}
