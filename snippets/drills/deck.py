"""What every drill generator shares: drawing drills, and writing them as Markdown.

A generator prints a JSON list of drills. Each has its `markdown`, and the `values` of the example
that the checker holds it to.
"""

import json
import re
from decimal import Decimal
from string import Template
from textwrap import dedent, indent

import numpy as np

DRILL_COUNT = 30
MAX_DRAW_COUNT = 100_000
PLACES = 3
REPEAT_DISTANCE = 4  # drills this close together never share an answer
KEY_OPTION = re.compile(r"- \[x\] (\S+)")
# How a student may round an intermediate value: not at all, to decimals, or to significant figures.
ROUNDINGS = [
    float,
    lambda value: round(value, PLACES),
    lambda value: float(f"{value:.3g}"),
    lambda value: float(f"{value:.4g}"),
]


class UnsuitableDrawError(Exception):
    """These numbers would make a poor drill, so draw again."""


class TexTemplate(Template):
    delimiter = "@"  # TeX has its own uses for dollars and braces


def require(condition):
    if not condition:
        raise UnsuitableDrawError


def print_drills(kind, *variants):
    """Print the drills, taking the variants in turn. Each is a function of (rng, id)."""
    rng = np.random.default_rng(list(kind.encode()))
    drills, keys, seen = [], [], set()
    for _ in range(MAX_DRAW_COUNT):
        variant, name = variants[len(drills) % len(variants)], f"drill-{kind}-{len(drills) + 1}"
        try:
            markdown, values = variant(rng, name)
            content, own_keys = markdown.replace(name, ""), KEY_OPTION.findall(markdown)
            require(content not in seen and not repeats_nearby_key(own_keys, keys))
        except UnsuitableDrawError:
            continue
        seen.add(content)
        keys.append(own_keys)
        drills.append({"markdown": markdown, "values": values})
        if len(drills) == DRILL_COUNT:
            print(json.dumps(drills, default=lambda array: array.tolist()))
            return
    raise ValueError(f"{name} has no suitable draw in {MAX_DRAW_COUNT}: widen its random inputs")


def repeats_nearby_key(own_keys, earlier_keys):
    """Whether a part has the same key in a nearby drill. The last drill leads to the first."""
    return any(
        own == other
        for distance, other_keys in enumerate(reversed(earlier_keys), 1)
        if min(distance, DRILL_COUNT - distance) < REPEAT_DISTANCE
        for own, other in zip(own_keys, other_keys, strict=False)
    )


def choose_item(rng, options):
    return options[rng.integers(len(options))]


def has_few_decimals(value, places=PLACES):
    return bool(np.allclose(value, np.round(value, places), rtol=1e-10, atol=1e-10))


def format_number(value):
    """In full if it is short, and otherwise to the places that an answer needs."""
    return f"{round(value, PLACES):z.10g}" if has_few_decimals(value) else f"{value:z.{PLACES}f}"


def format_prose_number(value):
    return format_number(value).replace("-", "−")


def format_relation(value):
    return ("= " if has_few_decimals(value) else r"\approx ") + format_number(value)


def format_operand(value):
    """For use after an operator, or before a power."""
    return f"({format_number(value)})" if value < 0 else format_number(value)


def format_signed_term(value):
    return ("- " if value < 0 else "+ ") + format_number(abs(value))


def fill_template(text, **fields):
    """Fill each @name with its text or number."""
    filled = {name: it if isinstance(it, str) else format_number(it) for name, it in fields.items()}
    return TexTemplate(dedent(text).strip()).substitute(filled)


def format_table(columns):
    """A Markdown table, from a mapping of headers to their cells."""
    cells = [
        [it if isinstance(it, str) else format_prose_number(it) for it in each]
        for each in columns.values()
    ]
    rows = [columns, ["--:"] * len(columns), *zip(*cells, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def is_confusable(mistake, key):
    """Whether it is near the key, or is the key roughly rounded, as 20 is 18."""
    last_digit = 10.0 ** Decimal(format_number(mistake)).normalize().as_tuple().exponent
    return abs(mistake - key) <= max(0.51 * last_digit, 0.02 + 0.03 * abs(key))


def compute_accepted_range(key, methods):
    """The lowest and highest answer that the methods give, under each way of rounding."""
    results = [key, *(method(rounding) for method in methods for rounding in ROUNDINGS)]
    results += [round(result, PLACES) for result in results]
    return min(results), max(results)


def format_question(name, title, stem, quantity, key, mistakes, answer, *, given="", methods=()):
    """A numeric question. Each mistake is its value, the TeX that gives it, and the reply.

    Each method is another correct calculation of the key, as a function of the rounding that it
    applies to its intermediate values. `given` names a notation.
    """
    low, high = compute_accepted_range(key, methods)
    options, listed = [f"- [x] {format_prose_number(key)}"], [key]
    for value, tex, reply in mistakes:
        require(not is_confusable(value, key) and not low <= round(value, PLACES) <= high)
        if not np.isclose(value, listed, rtol=0.03, atol=0.005).any():  # one number, one reply
            listed.append(value)
            options.append(f'- [ ] {format_prose_number(value)}{{is="{tex}"}}\n  > {reply}')
    annotations = f'#{name} kind=numeric is="{quantity}"'
    if given:
        annotations += f" given={given}"
    if methods:
        annotations += f' accept="{low:z.10g} {high:z.10g}"'
    body = "\n\n".join([stem, "\n".join(options), "??? answer\n" + indent(answer, "    ")])
    return f'!!! question "{title}" {{{annotations}}}\n{indent(body, "    ")}\n'


def generate_points(rng, rss, n=8, b0=10, b1=1, sxx=10, x_bar=3):
    """Data with these statistics. The checker gets only the data, and works them out again."""
    basis, _ = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, 2))]))
    x = x_bar + np.sqrt(sxx) * basis[:, 1]
    return {"x": x, "y": b0 + b1 * x + np.sqrt(rss) * basis[:, 2]}
