/** Remove what consoles and markup languages print around a table. No line is removed. */

const OUTPUT_PREFIX = /^(##|#>|Out ?\[\d+\]:)( |$)/;
const PROMPT = /^(>>>|>|In \[\d+\]:)( |$)/;
/** A horizontal rule, a code fence, or the border of a table. */
const RULE = /^(?=.*([-=─━═]{2}|:-|-:))[-=+:|\s\u2500-\u257f]+$|^\s*(```|~~~)/;
const LATEX_MARKUP =
  /\\(begin|end)(\{[^}]*\})+|\\(hline|(top|mid|bottom)rule)|\\\\(?=\s*(\\hline\s*)?$)/g;
const SUMMARY_LINE =
  /^(# A tibble|# ℹ|# …|# i |\[\d+ rows x \d+ columns\]|\s*\[ reached |shape: \(|\(\d+ rows\)$)/;
const OMITTED_ROWS = /\d more rows?|omitted \d+ (rows?|entries)/;
const MAX_MARKUP_LINE_LENGTH = 1000;

/**
 * `lines` has the commands typed at a prompt, which may define lists. `outputLines` has not.
 * @param {string} text
 */
export function cleanPrintout(text) {
  let [isTruncated, isTibble] = [false, false];
  const cleanedLines = text.split("\n").flatMap((original) => {
    const line = original.replace(OUTPUT_PREFIX, "");
    if (line.length > MAX_MARKUP_LINE_LENGTH) return line;
    if (SUMMARY_LINE.test(line)) {
      isTruncated ||= OMITTED_ROWS.test(line);
      isTibble ||= line.startsWith("# A tibble");
      return "";
    }
    return RULE.test(line)
      ? ""
      : line.replace(LATEX_MARKUP, "").replaceAll("\\\\", "\n").replace(/[│┃┆]/g, "|").split("\n");
  });
  return {
    lines: cleanedLines.map((line) => line.replace(PROMPT, "")),
    outputLines: cleanedLines.map((line) => (PROMPT.test(line) ? "" : line)),
    isTruncated,
    notes: isTibble
      ? ["A tibble prints rounded numbers. For every digit, paste what write.csv() prints."]
      : [],
  };
}
