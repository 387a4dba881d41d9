// Merges the progress of two devices. The later work is shown, and no text or score is dropped.

import { BLANK_ENTRY, getCurrentSitting } from "./format.js";

/** @typedef {import("./format.js").Tables} Tables */
/** @typedef {import("./format.js").Draft} Draft */

/**
 * Changes `local`, and leaves `imported` as it is.
 * @param {Tables} local @param {Tables} imported
 * @param {string[][]} pages The question ids of each page, in order.
 */
export function mergeProgress(local, imported, pages) {
  for (const [id, result] of imported.results) {
    const time = imported.resultTimes.get(id) ?? 0;
    const lead = time - (local.resultTimes.get(id) ?? 0);
    if (local.results.has(id) && (lead < 0 || (lead === 0 && result === "retry"))) continue;
    local.results.set(id, result);
    local.resultTimes.set(id, time);
  }
  for (const [kind, number] of imported.drills) {
    if (!local.drills.has(kind)) local.drills.set(kind, number);
  }
  for (const [id, sittings] of imported.sittings) {
    local.sittings.set(id, [...sittings, ...(local.sittings.get(id) ?? [])]);
  }

  const papers = pages.filter(([id]) => local.exams.has(id) || imported.exams.has(id));
  for (const questionIds of papers) mergePaper(local, imported, questionIds);
  const mergedIds = new Set(papers.flat());
  for (const [id, score] of imported.exams) {
    if (!mergedIds.has(id) && !local.exams.has(id)) local.exams.set(id, score); // a removed paper
  }
  for (const [id, draft] of imported.drafts) {
    if (mergedIds.has(id)) continue;
    const own = local.drafts.get(id);
    const isOwnLater = own && (own.time ?? 0) >= (draft.time ?? 0);
    local.drafts.set(id, isOwnLater ? mergeDrafts(own, draft) : mergeDrafts(draft, own));
  }

  for (const [id, sittings] of local.sittings) {
    const distinct = new Map(sittings.map((sitting) => [identifySitting(sitting), sitting]));
    const current = local.exams.get(id);
    if (current) distinct.delete(identifySitting(current));
    const oldestFirst = [...distinct.values()].sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
    local.sittings.set(id, oldestFirst);
  }
}

/**
 * A score belongs to one set of answers, so a handed-in paper is taken whole from one side.
 * @param {Tables} local @param {Tables} imported @param {string[]} questionIds
 */
function mergePaper(local, imported, questionIds) {
  const [paperId] = questionIds;
  /** The time of the last change, or -1 if the paper was never started. @param {Tables} tables */
  const getLastChange = ({ exams, drafts }) => {
    const records = [exams.get(paperId), ...questionIds.map((id) => drafts.get(id))];
    return Math.max(...records.map((record) => (record ? (record.time ?? 0) : -1)));
  };
  const isLocalLater = getLastChange(local) >= getLastChange(imported);
  const [later, earlier] = isLocalLater ? [local, imported] : [imported, local];

  const sitting = getCurrentSitting(earlier, questionIds);
  if (sitting) local.sittings.set(paperId, [sitting, ...(local.sittings.get(paperId) ?? [])]);
  for (const id of questionIds) {
    const [kept, other] = [later.drafts.get(id), earlier.drafts.get(id)];
    const unarchived = other && sitting ? { ...other, text: "" } : other;
    if (kept || other) local.drafts.set(id, mergeDrafts(kept ?? BLANK_ENTRY, unarchived));
  }
  const score = later.exams.get(paperId);
  if (score) local.exams.set(paperId, score);
  else local.exams.delete(paperId);
}

/** @param {Draft} kept @param {Draft | undefined} other @returns {Draft} */
function mergeDrafts(kept, other) {
  const texts = [...(kept.alternatives ?? []), other?.text ?? "", ...(other?.alternatives ?? [])];
  const alternatives = [...new Set(texts)].filter((text) => !kept.text.startsWith(text.trimEnd()));
  return alternatives.length ? { ...kept, alternatives } : kept;
}

/** Ticks change a score after it is handed in. Version 1 saved no time. @param {import("./format.js").Score} score */
function identifySitting({ time, marks, outOf }) {
  return time ?? `${marks}/${outOf}`;
}
