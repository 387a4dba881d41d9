"""The snippets of this module run in one batch, because starting a worker costs more than a job."""

import subprocess
import sys

import pytest

from fitline.diagnostics import SourceLocation
from fitline.execution import SnippetError, SnippetRunner

NUMPY = "import numpy as np\n"
CHILD = "import subprocess, sys\nsubprocess.run([sys.executable, '-IS', '-c', {!r}])\n".format

# By name: the source, and the diagnostic's code, line and the start of its message.
FAILING = {
    "raises": ("x = 1\ny = x / 0", "snippet-exception", 2, "ZeroDivisionError"),
    "unfinished": ("x = 1\ny = (", "snippet-exception", 2, "SyntaxError"),
    "in_numpy": (NUMPY + "np.ones(2) + np.ones(3)", "snippet-exception", 2, "ValueError"),
    "exits": ("raise SystemExit(0)", "snippet-exception", 1, "SystemExit"),
    "reads_input": ("x = 1\ninput()", "snippet-exception", 2, "EOFError"),
    "crashes": ("import os\nos._exit(0)", "crash", 1, "this crashed"),
    "floods": ("\nwhile True: print('x' * 9999)", "output-limit", 2, "this printed more than"),
    "child_floods": (CHILD("print('x' * 2_000_000)"), "output-limit", 1, "this printed more"),
    "prints_bytes": ("import os\nos.write(1, b'caf\\xe9')", "output-encoding", 1, "this printed"),
    "allocates": (NUMPY + "x = np.ones(10**9)", "memory-limit", 2, "this needs more than"),
    "builds_list": ("\nx = list(range(10**9))", "memory-limit", 2, "this needs more than"),
    "many_arrays": (
        NUMPY + "for i in range(20): globals()[f'x{i}'] = np.ones(100_000)",
        "value-limit",
        1,
        "with x19,",
    ),
    "windows_1252": ('x = 1\nprint("café")'.encode("cp1252"), "source-encoding", 2, "this file"),
    "utf_16": ("x = 1".encode("utf-16"), "source-encoding", 1, "this file is not UTF-8"),
    "unknown_coding": (b"# coding: nothing\n", "source-encoding", 1, "this file"),
}
UNSEEDED = {
    "generator": NUMPY + "rng = np.random.default_rng()\nx = rng.normal(size=3)",
    "numpy_global": NUMPY + "x = np.random.rand(3)\nprint(x)",
    "seeded_late": NUMPY + "x = np.random.rand(3)\nnp.random.seed(1)",
    "seeded_with_none": "import random\nrandom.seed()\nx = random.random()",
    "coin": "import random\nprint(random.choice('HT'))",
    "instance": "import random\nx = random.Random().random()",
    "system": "import secrets\nprint(secrets.token_hex())",
    "identifier": "import uuid\nprint(uuid.uuid4())",
}
# By name: the source, and what it prints.
PASSING = {
    "seeded_generator": (NUMPY + "print(np.random.default_rng(1).integers(100))", "47\n"),
    "seeded_global": (NUMPY + "np.random.seed(0)\nprint(np.random.randint(100))", "44\n"),
    "seeded_state": (NUMPY + "print(np.random.RandomState(0).randint(100))", "44\n"),
    "seeded_stdlib": ("import random\nrandom.seed(0)\nprint(random.randrange(100))", "49\n"),
    "temporary_file": ("import tempfile\nprint(tempfile.TemporaryFile().write(b'ab'))", "2\n"),
    "coding_line": ('# coding: cp1252\nprint("café")'.encode("cp1252"), "café\n"),
    "bom_and_crlf": ('\ufeffprint("""é\r\n""")\r\n'.encode(), "é\n\n"),
    "with_child": ("print('a')\n" + CHILD("print('b')") + "print('c')", "a\nb\nc\n"),
    "colours": ("print('\\x1b[31mred\\x1b[0m')", "red\n"),
    "pickles": ("import pickle\nclass A: pass\nprint(bool(pickle.dumps(A())))", "True\n"),
    "clears": ("import shared\nshared.x.clear()\nprint(shared.x)", "[]\n"),
    "is_isolated": ("import shared\nprint(shared.x)", "[1]\n"),
}
OTHERS = {
    "shared": "x = [1]",
    "imports_failure": "\n\nimport raises",
    "kinds": """
from fractions import Fraction
import numpy as np
n, third, quarters, grid = 5, Fraction(1, 3), [Fraction(1, 4)], np.eye(2, dtype=int)
words, flag, ragged, root, _hidden = ["a"], True, [[1], [1, 2]], 1j, 7
""",
    "oversized": """
import numpy as np
ids, huge, nested = range(10**8), range(10**30), [range(10**8)]
square, view = [[0] * 10**4] * 10**4, np.broadcast_to(1, (10**6, 10**6))
cycle = []
cycle.append(cycle)
largest = list(range(100_000))
""",
}


def prepare_snippets(root, sources, time_limit=15):
    (root / "snippets").mkdir()
    for name, source in sources.items():
        data = source if isinstance(source, bytes) else source.encode()
        (root / f"snippets/{name}.py").write_bytes(data)
    runner = SnippetRunner(root)
    runner.time_limit = time_limit
    runner.prepare(sources)
    return runner


def get_diagnostic(runner, name):
    with pytest.raises(SnippetError) as caught:
        runner.run(name)
    return caught.value.diagnostic


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    sources = {name: case[0] for name, case in (FAILING | PASSING).items()}
    return prepare_snippets(tmp_path_factory.mktemp("course"), sources | UNSEEDED | OTHERS)


@pytest.mark.parametrize("name", FAILING)
def test_a_failure_is_reported_at_its_line(runner, name):
    _, code, line, message = FAILING[name]
    diagnostic = get_diagnostic(runner, name)
    assert diagnostic.code == code
    assert diagnostic.location == SourceLocation(f"snippets/{name}.py", line)
    assert diagnostic.message.startswith(message)


def test_a_failure_in_an_import_is_reported_in_the_imported_file(runner):
    diagnostic = get_diagnostic(runner, "imports_failure")
    assert diagnostic.location == SourceLocation("snippets/raises.py", 2)
    assert diagnostic.message.endswith("(while running snippets/imports_failure.py)")


@pytest.mark.parametrize("name", UNSEEDED)
def test_unseeded_randomness_is_an_error(runner, name):
    diagnostic = get_diagnostic(runner, name)
    assert (diagnostic.code, diagnostic.location.line) == ("unseeded-random", 2)


@pytest.mark.parametrize("name", PASSING)
def test_output_is_captured(runner, name):
    assert runner.run(name).output == PASSING[name][1]


def test_values_are_the_top_level_numbers_and_arrays(runner):
    values = runner.run("kinds").values
    assert list(values) == ["n", "third", "quarters", "grid"]
    assert (values["n"], values["third"], values["quarters"].tolist()) == (5.0, 1 / 3, [0.25])
    assert values["grid"].tolist() == [[1.0, 0.0], [0.0, 1.0]]


def test_oversized_arrays_are_named_and_never_built(runner):
    result = runner.run("oversized")
    assert result.oversized_names == ["ids", "huge", "nested", "square", "view", "cycle"]
    assert result.values["largest"].size == 100_000


def test_no_bytecode_is_written_to_the_course(runner):
    assert not list(runner.root.rglob("*.pyc"))


def test_a_cached_result_needs_no_process_and_no_heavy_import(runner):
    script = """if True:
        import pathlib, sys
        from fitline.execution import SnippetRunner
        print(SnippetRunner(pathlib.Path()).run("is_isolated").output, end="")
        print({"numpy", "subprocess", "fitline.execution.tracking"} & set(sys.modules))
    """
    output = subprocess.check_output([sys.executable, "-c", script], cwd=runner.root, text=True)
    assert output == "[1]\nset()\n"


def test_the_time_limit_stops_loops_sleeps_and_compiled_code(tmp_path):
    sources = {
        "loops": "x = 0\nwhile True: x += 1",
        "sleeps": "import time\ntime.sleep(600)",
        "compiled": "sum(range(10**15))",
    }
    runner = prepare_snippets(tmp_path, sources, time_limit=0.3)
    diagnostics = [get_diagnostic(runner, name) for name in sources]
    expected = [("time-limit", 2), ("time-limit", 2), ("crash", 1)]
    assert [(x.code, x.location.line) for x in diagnostics] == expected


def test_a_shared_library_is_preloaded_only_for_the_snippets_that_use_it(tmp_path):
    report = "import sys\nprint('scipy.special' in sys.modules)\n"
    sources = {
        "tails": "import scipy\n",
        "first": report + "import tails\n",
        "second": report + "from tails import scipy\n",
        "plain": report,
    }
    runner = prepare_snippets(tmp_path, sources)
    outputs = [runner.run(name).output for name in ["first", "second", "plain"]]
    assert outputs == ["True\n", "True\n", "False\n"]


def test_two_snippets_cannot_share_a_name(tmp_path, write_files):
    write_files(tmp_path, {"snippets/a.py": "", "snippets/later/a.py": ""})
    [diagnostic] = SnippetRunner(tmp_path).name_conflicts
    assert diagnostic.code == "duplicate-snippet"
    assert diagnostic.location == SourceLocation("snippets/later/a.py", 1)


def test_code_in_a_page_runs_without_a_snippets_directory(tmp_path):
    runner = SnippetRunner(tmp_path)
    assert runner.list_names() == []
    with pytest.raises(SnippetError) as caught:
        runner.run_code("x = 1\ny = z", SourceLocation("lessons/page.md", 10))
    assert caught.value.diagnostic.location == SourceLocation("lessons/page.md", 11)
