/** Read a file as text or as the sheets of a workbook. */

import { loadData } from "fitline/site/files.js";
import { quoteCell } from "./cells.js";
import { checkByteCount, createLimitError, DataError } from "./limits.js";

/** @typedef {{fileName?: string, text?: string, sheets?: import("./read-data.js").Sheet[], note?: string}} Input */

const ZIP_SIGNATURE = "PK\x03\x04";
const SAVE_ADVICE = "Save it as .xlsx or as “CSV UTF-8”, or copy its cells and paste them here.";

/** @type {(url: URL) => Promise<import("../workbook.entry.js").ReadWorkbook>} */
const loadWorkbookReader = (url) =>
  /** @type {Promise<any>} */ (loadData(url)).catch(() => {
    throw new DataError("The reader for .xlsx files did not load. Check your connection.");
  });

/** Unlike File.text(), a FileReader follows a byte-order mark, which Excel's UTF-16 needs. @type {(file: File) => Promise<string>} */
const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(new DataError(`${file.name} could not be opened.`));
    reader.readAsText(file);
  });

/**
 * Refuse text whose numbers were not decoded. Returns a note if only its labels were not.
 * @type {(text: string, fileName: string) => string | undefined}
 */
export function checkEncoding(text, fileName) {
  if (!text.trim()) throw new DataError(`${fileName} is empty.`);
  if (text.includes("\0"))
    throw new DataError(`${fileName} is neither UTF-8 text nor an .xlsx workbook. ${SAVE_ADVICE}`);
  if (!text.includes("\uFFFD")) return undefined;
  const cause = `The encoding of ${fileName} is not UTF-8`;
  const damagedNumber = /[\d.,]{0,12}(?<![\p{L}\uFFFD])(\d ?\uFFFD|\uFFFD ?\d)[\d.]{0,12}/u.exec(
    text.slice(0, text.lastIndexOf("\uFFFD") + 15),
  );
  if (!damagedNumber) return `${cause}, so some of its letters show as \uFFFD.`;
  throw new DataError(`${cause}, so ${quoteCell(damagedNumber[0])} cannot be read. ${SAVE_ADVICE}`);
}

/** @type {(file: File, workbookScriptUrl: URL) => Promise<Input>} */
export async function readFile(file, workbookScriptUrl) {
  checkByteCount(file.size);
  const fileName = file.name;
  const text = await readText(file);
  if (!text.startsWith(ZIP_SIGNATURE))
    return { fileName, text, note: checkEncoding(text, fileName) };
  const readWorkbook = await loadWorkbookReader(workbookScriptUrl);
  try {
    return { fileName, sheets: await readWorkbook(await file.arrayBuffer()) };
  } catch (error) {
    if (error instanceof RangeError) throw createLimitError(error.message);
    throw new DataError(`${fileName} is damaged, or is not an .xlsx workbook. ${SAVE_ADVICE}`);
  }
}
