"""Measure `fitline lint` on some texts: relations verified, reports, and flipped signs found.

Each + or - of each displayed derivation step is flipped in turn. A flip is found if it gives a
new report in its display, or in a display that continues its chain.
Every report on an unchanged text is printed, to be read and labelled true or false.
"""

import argparse
import os
import re
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from fitline.lint import lint_text
from fitline.lint.formulas import iter_formulas
from fitline.lint.linter import lint_formulas
from fitline.lint.parsing import iter_links
from fitline.lint.vocabulary import infer_vocabulary

_GROUP = r"\{(?:[^{}]|" * 4 + r"\{[^{}]*\}" + r")*\}" * 4  # braces, nested up to five deep
# A sign in words, a label, a subscript or the exponent of an inverse is not that of a term.
_SIGN_OR_IGNORED = re.compile(
    rf"\\(?:text\w*|mbox|label|tag)\*?{_GROUP}|\(\\#eq:[^()]*\)"
    r"|_\{[^{}]*\}|\^\s*\{\s*-\s*1\s*\}|(?P<sign>[-+])"
)
_TERM_START = re.compile(rf"(?:\A|=\s*&?|[(\[{{]|\\sum(?:\\limits)?(?:[_^](?:{_GROUP}|\w))*)\s*\Z")
_FOLLOWING_FORMULA_COUNT = 2  # linted after a flipped chain, since they may define its symbols
_EXIT_CODES = {"found": 10, "missed": 11, "still verified": 12}
_OUTCOMES = {code: outcome for outcome, code in _EXIT_CODES.items()}
_COLUMNS = ("relations", "verified", "reports", "flips", "found", "still verified", "CPU s")


def find_step_displays(formulas, vocabulary):
    """Each display that has a step, and the formulas in which a mistake in it may be reported.

    A step is any equation but a lone `symbol = expression`, which may be a definition.
    """
    displays = {}
    for link in iter_links(formulas, vocabulary):
        if link.operator == "=" and not link.may_define:
            members = link.left, link.right, (link.previous or link).left
            chain = {member.formula for member in members if member.formula.is_display}
            for formula in chain:
                displays.setdefault(formula, set()).update(chain)
    return displays


def flip_sign(formula, offset):
    """A leading minus is dropped, since nobody writes a leading plus."""
    is_leading = _TERM_START.search(formula.tex, 0, offset)
    sign = "-" if formula.tex[offset] == "+" else " " if is_leading else "+"
    return replace(formula, tex=formula.tex[:offset] + sign + formula.tex[offset + 1 :])


def select_locations(diagnostics, formulas):
    """The locations of the `diagnostics` that are on the lines of `formulas`."""
    line_numbers = {
        formula.location.line + index
        for formula in formulas
        for index in range(formula.tex.count("\n") + 1)
    }
    return {item.location for item in diagnostics if item.location.line in line_numbers}


def classify_flip(result, baseline, location, chain):
    reported, known = (select_locations(item.diagnostics, chain) for item in (result, baseline))
    if reported - known:
        return "found"
    unverified = select_locations(result.skips + result.diagnostics, chain)
    is_new_skip = unverified - select_locations(baseline.skips + baseline.diagnostics, chain)
    is_line_skipped = any(item.line == location.line for item in unverified)
    return "missed" if is_new_skip or is_line_skipped else "still verified"


def measure_flips(formulas, baseline):
    """The outcome of each flip. Each runs in a fork, which has already linted the earlier text."""
    vocabulary = infer_vocabulary(formula.tex for formula in formulas)
    displays = find_step_displays(formulas, vocabulary)
    outcomes, forked_flip = [], None

    def iter_formulas_with_forks():
        nonlocal forked_flip
        for index, formula in enumerate(formulas):
            matches = _SIGN_OR_IGNORED.finditer(formula.tex) if formula in displays else ()
            for offset in (match.start() for match in matches if match["sign"]):
                location = formula.locate_span(offset, offset + 1)
                if not (pid := os.fork()):
                    forked_flip = location, displays[formula]
                    end = max(map(formulas.index, displays[formula])) + _FOLLOWING_FORMULA_COUNT
                    yield flip_sign(formula, offset)
                    yield from formulas[index + 1 : end + 1]
                    return
                exit_code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
                outcomes.append((location, _OUTCOMES[exit_code]))
            yield formula

    result = lint_formulas(iter_formulas_with_forks(), vocabulary)
    if forked_flip:
        os._exit(_EXIT_CODES[classify_flip(result, baseline, *forked_flip)])
    return outcomes


def measure_file(path, show_misses):
    text = path.read_text(encoding="utf-8-sig")
    start = time.process_time()
    baseline = lint_text(text, str(path))
    seconds = time.process_time() - start
    for diagnostic in baseline.diagnostics:
        print(diagnostic, flush=True)
    flips = measure_flips(list(iter_formulas(text, str(path), {})), baseline)
    for location, outcome in flips:
        if show_misses and outcome != "found":
            print(f"{path}:{location.line}:{location.column}: flip {outcome}", flush=True)
    return Counter(outcome for _, outcome in flips) + Counter(
        {
            "relations": baseline.counts.total(),
            "verified": baseline.counts["executed"],
            "reports": len(baseline.diagnostics),
            "flips": len(flips),
            "CPU s": seconds,
        }
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lint_accuracy", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--show-misses", action="store_true", help="list the flips not found")
    arguments = parser.parse_args()
    rows = {str(path): measure_file(path, arguments.show_misses) for path in arguments.paths}
    rows["all"] = sum(rows.values(), Counter())
    print("\n| text |", " | ".join(_COLUMNS), "|\n" + "|---" * (1 + len(_COLUMNS)) + "|")
    for name, counts in rows.items():
        print(f"| {name} |", " | ".join(f"{round(counts[key], 1):g}" for key in _COLUMNS), "|")


if __name__ == "__main__":
    main()
