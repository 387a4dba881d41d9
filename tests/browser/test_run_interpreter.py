"""The Run button's interpreter prints what desktop Python prints. It runs in Node.js here."""

import io
import json
import random
import subprocess
from contextlib import redirect_stdout
from itertools import count

import pytest
from lxml import html

from fitline.web.assets import VENDOR
from fitline.web.bundles import PACKAGE_SCRIPTS, run_esbuild

DRIVER = """
const [pyodideDirectory, bundlePath] = process.argv.slice(1);
const { loadPyodide } = await import(`${pyodideDirectory}/pyodide.mjs`);
const { readFileSync } = await import("node:fs");
const { createInterface } = await import("node:readline");
const { prepareInterpreter } = await import(bundlePath);
const pyodide = await loadPyodide();
let chunks = [];
const writer = { write: (bytes) => chunks.push(Buffer.from(bytes)) && bytes.length };
pyodide.setStdout(writer);
pyodide.setStderr(writer);
const wheel = new Uint8Array(readFileSync(`${pyodideDirectory}/numpy.whl`));
const runJob = prepareInterpreter(pyodide, wheel.buffer);
for await (const line of createInterface({ input: process.stdin })) {
  const error = runJob(...JSON.parse(line));
  console.log(JSON.stringify([`${Buffer.concat(chunks)}`, error]));
  chunks = [];
}
"""
PRELUDE = """import numpy as np
x = [1200, 1500, 1800, 2100, 2400]
y = [250000, 310000, 365000, 420000, 490000]
a, b = np.array(x), np.array(y)
"""
EXPRESSIONS = """
(a * b).sum() / (a * a).sum(), a @ b, b**2, a.dtype, a.itemsize
np.dot(x, y), np.dot(tuple(y), tuple(y)), np.inner(y, y), np.outer(y, y)[4]
np.multiply(x, y), np.square(y), np.power(10, 12), np.square(100000), np.add.reduce(y * 2000)
np.prod(range(1, 20)), np.cumprod(y[:3]), np.sum([2**30] * 4), np.trapezoid(y, y)
np.arange(100000).sum(), (np.arange(1, 2000) ** 3).sum(), np.full(2, 10**6) ** 2
np.vander(x, 5)[4], np.polyval([1, 0, 0], y), np.convolve(y, y), np.kron(y, y)[:2]
np.column_stack([x, y]).T @ np.column_stack([x, y]), np.c_[x, y][0] ** 2, np.r_[y] ** 2
(b / 1).astype(int) ** 2, (b / 1).astype("int") ** 2, np.ones(2, int) * 10**12
np.array([1e10], dtype=int), np.array([1e10], dtype=np.int_), np.zeros(1, dtype="int")
(b > 0) * 10**6 * 10**6, (b > 0).sum() * 10**10, np.where(b > 0, 10**6, 0) ** 2
b.argsort() * 10**10, b.argmax() * 10**10, np.nonzero(b), np.unique_counts(x)
np.repeat(a, a // 1000), np.bincount(a // 1000), a.take(a // 1000), a[a // 1000]
np.histogram(a, 2), np.add.reduceat(b, np.array([0, 2])), np.choose(a // 2000, [x, y])
np.zeros((2, 3)).sum(axis=(0, 1)), a.reshape([5, 1]).shape, np.split(a, [2]), np.pad(a, (1, 2))
np.array(y, dtype=np.int32) ** 2, b.astype("int32") ** 2, np.int32(7), np.int8([100]) * 2
np.multiply(np.float32([1]), 2), np.array([2, 3], dtype=object) ** 70, np.prod([2, 10**30])
np.issubdtype(a.dtype, int), np.iinfo(int).max, a.tolist(), np.eye(2, dtype=int)
np.random.default_rng(0).integers(0, 10**6, 3) ** 2, np.random.default_rng(0).permutation(y) ** 2
np.random.RandomState(0).randint(0, 10**6, 3) ** 2, np.random.RandomState(0).choice(y, 3) ** 2
np.random.RandomState(0).binomial(a, 0.5), np.random.default_rng(0).choice(9, 3, replace=False)
np.random.default_rng(0).shuffle(x), x
np.polyfit(a, b, 1).round(6), np.linalg.matrix_power([[9]], 15)
np.mean(y), np.average(y, weights=y), np.median(y), np.var(y), np.linalg.norm(y).round(6)
""".strip().splitlines()
STATEMENTS = """
from dataclasses import dataclass
from numpy import dot

@dataclass
class Point:
    values: list[int]
    def __repr__(self):
        return super().__repr__()[:9] + str(eval("self.values"))

a[1:] *= b[1:]
match Point(x), 1 + 2j:
    case Point(values=[first, *_]) as point, 1 + 2j if first + 1:
        print(point, a, dot(y, y), f"{dot(y, y) + 1 = }")
"""


@pytest.fixture(scope="module")
def run_job(root, tmp_path_factory):
    """Gives the output and the error. The jobs share one interpreter, which a page's never do."""
    directory = tmp_path_factory.mktemp("interpreter")
    entries = {"bundle": PACKAGE_SCRIPTS / "run/interpreter.js"}
    run_esbuild(root, entries, directory, "--format=esm", "--out-extension:.js=.mjs")
    command = ["node", "-e", DRIVER, VENDOR / "pyodide", directory / "bundle.mjs"]
    pipes, job_ids = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}, count()
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:

        def run_job(job):
            print(json.dumps([job, f"/job{next(job_ids)}"]), file=process.stdin, flush=True)
            return tuple(json.loads(process.stdout.readline()))

        yield run_job


@pytest.fixture
def run_code(run_job):
    return lambda code, **files: run_job({"name": "main.py", "files": {"main.py": code, **files}})


def run_on_desktop(code):
    with redirect_stdout(io.StringIO()) as output:
        exec(code, {"__name__": "__main__"})
    return output.getvalue(), ""


PROGRAMS = [*(f"print(({line}))" for line in EXPRESSIONS), STATEMENTS]


@pytest.mark.parametrize("code", PROGRAMS, ids=range(len(PROGRAMS)))
def test_integers_are_those_of_a_desktop(run_code, code):
    assert run_code(PRELUDE + code) == run_on_desktop(PRELUDE + code)


def test_random_integer_expressions_agree_with_a_desktop(run_code):
    rng = random.Random(0)
    leaves = ["a", "b", "np.arange(5)", "np.asarray(y)", "np.argsort(y)", "np.sign(x)", "np.abs(y)"]
    templates = ["({} * {})", "({} - {})", "np.multiply({}, y)", "np.cumsum({})", "np.sort({})"]
    templates += ["(({} > {}) * 99999)", "np.maximum(x, {})", "np.array({}.tolist())", "{}[::-1]"]

    def generate_expression(depth):
        if not depth:
            return rng.choice(leaves)
        return rng.choice(templates).format(*(generate_expression(depth - 1) for _ in "ab"))

    code = PRELUDE + "\n".join(f"print(repr({generate_expression(3)}))" for _ in range(100))
    assert run_code(code) == run_on_desktop(code)


def test_imported_snippets_have_wide_integers_too(run_code):
    files = {"figures/big.py": "import numpy as np\nsquare = np.square(10**6)"}
    assert run_code("from figures.big import square\nprint(square)", **files) == (f"{10**12}\n", "")


@pytest.mark.parametrize(
    ("argument", "expected"),
    [("'bad data'", "bad data\n"), ("3", "Exit status 3\n"), ("0", ""), ("", "")],
)
def test_sys_exit_reports_its_argument(run_code, argument, expected):
    assert run_code(f"import sys\nprint(1, end='')\nsys.exit({argument})") == ("1", expected)


def test_warnings_and_tracebacks_name_only_the_readers_lines(run_code):
    output, error = run_code("import numpy as np\nnp.polyfit([1], [1], 2)\n\nnp.dot([1], [1, 2])")
    assert "main.py:2: RankWarning" in output
    frames = [line for line in error.splitlines() if line.startswith("  File")]
    assert frames == ['  File "main.py", line 4, in <module>']
    assert error.splitlines()[-1].startswith("ValueError: shapes (1,) and (2,) not aligned")
    assert 'File "main.py", line 2\n    x = (\n' in run_code("\nx = (")[1]
    assert "Only NumPy" in run_code("import scipy")[1]


def test_every_runnable_snippet_prints_what_its_page_shows(run_job, built_site):
    snippets = [
        snippet
        for path in sorted(built_site.rglob("*.html"))
        for snippet in html.fromstring(path.read_bytes()).xpath("//*[@data-runnable]")
    ]
    assert len(snippets) >= 10
    for snippet in snippets:
        output, error = run_job(json.loads(snippet.get("data-runnable")))
        assert error == ""
        expected = [block.text_content().rstrip() for block in snippet.find_class("output")]
        assert expected in ([], [output.rstrip()]), snippet.get("data-snippet")
