"""Mutate the real course one token at a time, and require a diagnostic for each mutant.

    python tests/mutation/run.py [--every N] [PAGE…]

It fails on a survivor that is neither equivalent by a rule in equivalence.py nor listed in
survivors.toml.
"""

import argparse
import copy
import gc
import re
import sys
import tomllib
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from zlib import crc32

from equivalence import classify_survivor
from mutants import iter_digit_mutants, iter_formula_mutants, iter_numeral_mutants

from fitline.parallel import map_in_parallel
from fitline.project_cache import open_project
from fitline.verification.context_resolver import ContextResolver
from fitline.verification.isolation import isolate_notation_imports
from fitline.verification.page_state import PageVerificationState
from fitline.verification.page_verifier import verify_claims

ROOT = Path(__file__).parents[2]
LISTED = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text("utf-8"))
KILLED, LABEL, SURVIVED = "killed", "label", "SURVIVED"
# What a reader never sees, and the numbers that the page's structure supplies.
INVISIBLE = re.compile(
    r"\A---\n.*?\n---\n|\{\{.*?\}\}|\]\([^)]*\)|\[\^\w+\]|^ *\d+\. |(?<=[^\W\d])\d+"
    r"|\{(?:#|(?:given|is|cite|at|wrong|widget)\b)(?:\"[^\"]*\"|[^}\"])*\}|^```python.*?^```",
    re.DOTALL | re.MULTILINE,
)


def describe_mutant(text, mutant):
    """The change among its neighbours, as in `x_i ⟦-→+⟧ \\bar x`. survivors.toml lists these."""
    before, after = text[max(mutant.start - 24, 0) : mutant.start], text[mutant.end :][:12]
    return " ".join(
        f"{before}⟦{text[mutant.start : mutant.end]}→{mutant.replacement.strip()}⟧{after}".split()
    )


def is_sampled(change, every):
    """The same mutants are chosen on every run, wherever their lines move."""
    return crc32(change.encode()) % every == 0


def iter_claim_outcomes(page, resolver, every):
    """Mutate each claim, and verify it again with whatever relies on it."""
    clean = PageVerificationState(resolver, page.claims)
    assert not verify_claims(page.claims, clean), f"{page.path} has errors already"
    for claim in page.claims:
        mutants = (iter_formula_mutants if claim.kind == "formula" else iter_numeral_mutants)(
            claim.text
        )
        dependent_claims = [dependent for dependent in page.claims if claim in dependent.premises]
        for text, mutant in {mutant.apply_to(claim.text): mutant for mutant in mutants}.items():
            if not is_sampled(describe_mutant(claim.text, mutant), every):
                continue
            mutated = replace(claim, text=text)
            others = [
                replace(
                    dependent,
                    premises=tuple(mutated if p == claim else p for p in dependent.premises),
                )
                for dependent in dependent_claims
            ]
            page_state = copy.copy(clean)
            page_state.unlinked_expressions, page_state.subexpression_keys = (
                [],
                set(clean.subexpression_keys),
            )
            if verify_claims([mutated, *others], page_state):
                outcome = KILLED
            elif "label" in claim.annotations or (
                "suppose" in claim.annotations and not _has_checked_claim(dependent_claims)
            ):
                outcome = LABEL
            else:
                outcome = classify_survivor(claim, mutated, clean) or SURVIVED
            yield outcome, claim.location.line, describe_mutant(claim.text, mutant)


def _has_checked_claim(claims):
    return any(
        "is" in claim.annotations or re.search(r"[=<>]|\\(approx|le|ge)", claim.text)
        for claim in claims
    )


def iter_source_outcomes(info, page, project, every):
    """Mutate each digit that is in no claim, such as those of cited phrases and code spans."""
    if not page.path.endswith(".md"):
        return
    source = (project.root / page.path).read_text("utf-8")
    starts = [0, *(line.end() for line in re.finditer("\n", source))]
    masked = list(INVISIBLE.sub(lambda match: re.sub(r"\d", " ", match[0]), source))
    for claim in page.claims:
        if claim.location.path == page.path:
            start = starts[claim.location.line - 1] + claim.location.column - 1
            width = max(len(claim.text), claim.location.width)
            masked[start : start + width] = " " * width
    for mutant in iter_digit_mutants("".join(masked)):
        if not is_sampled(describe_mutant(source, mutant), every):
            continue
        project.loader.forget_page(info)
        project.loader.read_source(info, mutant.apply_to(source).encode())
        is_killed = project.check([info]).diagnostics
        project.loader.forget_page(info)
        line = source.count("\n", 0, mutant.start) + 1
        yield KILLED if is_killed else SURVIVED, line, describe_mutant(source, mutant)


def collect_page_outcomes(info, project, every):
    page, resolver = project.load_document(info), ContextResolver(project.root, project.snippets)
    with isolate_notation_imports(project.root, project.snippets.time_limit):
        outcomes = list(iter_claim_outcomes(page, resolver, every))
    outcomes += iter_source_outcomes(info, page, project, every)
    return [(outcome, f"{page.path}:{line}", change) for outcome, line, change in outcomes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="try one mutant in this many")
    parser.add_argument("--show", help="print the mutants whose outcome holds this text")
    parser.add_argument("pages", nargs="*")
    options = parser.parse_args()
    gc.set_threshold(50_000)  # as the fitline command does
    project = open_project(ROOT / "mkdocs.yml", ROOT / ".cache")
    pages = [page for page in project.pages if page.path in options.pages or not options.pages]
    pages.sort(key=lambda page: -len(project.load_document(page).claims))
    listed = {change: reason for reason, changes in LISTED.items() for change in changes}
    outcome_counts, unused = Counter(), set(listed)
    collect = partial(collect_page_outcomes, project=project, every=options.every)
    for outcomes in map_in_parallel(collect, pages):
        for outcome, location, change in outcomes:
            if outcome == SURVIVED and change in listed:
                outcome = listed[change]
                unused.discard(change)
            outcome_counts[outcome] += 1
            if outcome == SURVIVED or (options.show and options.show in outcome):
                print(f"{location}: {outcome}: {change}")
    for outcome, count in outcome_counts.most_common():
        print(f"{count:6} {outcome}")
    if outcome_counts[SURVIVED]:
        return "Tie each survivor more tightly, or list it with its reason in survivors.toml."
    for change in unused if options.every == 1 and not options.pages else ():
        print(f"survivors.toml lists a mutant that is gone: {change}")
    return None if outcome_counts[KILLED] else "No mutant was tried."


if __name__ == "__main__":
    sys.exit(main())
