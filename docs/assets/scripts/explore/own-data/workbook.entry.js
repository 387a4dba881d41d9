/** The .xlsx reader. The page loads it only when a workbook is opened. */

import { unzipSync } from "fflate";
import readExcelFile from "read-excel-file/universal";

/** @typedef {typeof readWorkbook} ReadWorkbook */

const MAX_UNPACKED_BYTE_COUNT = 100_000_000;

/** @param {unknown} value */
function formatCell(value) {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  return `${value ?? ""}`;
}

/** Throws a RangeError, whose message is the limit, if the archive is too large. @param {ArrayBuffer} buffer */
async function readWorkbook(buffer) {
  let byteCount = 0;
  // A filter that accepts no file lists the sizes without unpacking.
  unzipSync(new Uint8Array(buffer), {
    filter({ originalSize }) {
      byteCount += originalSize;
      return false;
    },
  });
  if (byteCount > MAX_UNPACKED_BYTE_COUNT)
    throw new RangeError(`${MAX_UNPACKED_BYTE_COUNT / 1e6} MB of unpacked workbook`);
  const sheets = await readExcelFile(buffer);
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((values) => values.map(formatCell)),
  }));
}

document.currentScript?.dispatchEvent(new CustomEvent("data", { detail: readWorkbook }));
