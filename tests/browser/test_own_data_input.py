"""The reader of a student's own data gives the right points, asks, or names the problem."""

import json
import random
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.browser.node import import_modules

R_PRINTOUTS = Path(__file__).parent / "fixtures/r-printouts"
X, Y = [1, 2, 3, 4, 5], [2, 4, 5, 4, 5]
READ_DATA = """(text, answers) => {
  try {
    const source = new TextSource(text);
    let choices = {};
    let reading = readData(source, choices);
    for (const answer of answers) {
      const isLabel = typeof answer === "string";
      const change = isLabel
        ? reading.question.answers.find(([label]) => label.startsWith(answer))[1]
        : answer;
      reading = readData(source, (choices = applyChoice(choices, change)));
    }
    if (reading.question) return { question: reading.question.text };
    const { table, columns, entries, data, grid } = reading;
    const excluded = entries.filter(({ exclusion }) => exclusion);
    return {
      ...data,
      names: columns.map((column) => table.names[column]),
      excluded: excluded.map(({ row, exclusion }) => `${getRowName(table, row)}: ${exclusion}`),
      notes: grid.notes,
    };
  } catch (error) {
    return { [error instanceof DataError ? "error" : "crash"]: error.message };
  }
}"""


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    names = [f"input/{name}" for name in ["read-data", "formats", "limits", "table", "files"]]
    modules = [f"own-data/{name}" for name in [*names, "choice-controls"]]
    with import_modules(modules, tmp_path_factory.mktemp("modules")) as call:
        yield call


@pytest.fixture
def read(call):
    """Each answer is the start of a button's label, or a choice made in a menu."""
    return lambda text, *answers: call(READ_DATA, text, answers)


def get_points(result):
    assert "x" in result, result
    return result["x"], result["y"]


def format_rows(template, header=None):
    rows = [template.format(x=x, y=y, xy=x * y, xx=x * x) for x, y in zip(X, Y, strict=True)]
    return "\n".join([header, *rows] if header else rows)


FRAME = pd.DataFrame({"hours": X, "mark": Y})
NAMED_LAYOUTS = {
    "named lists": "hours = 1, 2, 3, 4, 5\nmark = 2, 4, 5, 4, 5",
    "lists on one line": "hours: 1, 2, 3, 4, 5; mark: 2, 4, 5, 4, 5",
    "lists that wrap": "hours = 1, 2, 3,\n 4, 5\nmark = 2, 4,\n 5, 4, 5",
    "lists without an operator": "hours 1, 2, 3, 4, 5\nmark 2, 4, 5, 4, 5",
    "one column after the other": "hours\n1\n2\n3\n4\n5\nmark\n2\n4\n5\n4\n5",
    "NumPy": "import numpy as np\nhours = np.array([1, 2, 3, 4, 5]).reshape(-1, 1)\n"
    "mark = np.array([2., 4., 5., 4., 5.])",
    "a column vector": f"hours = np.array({[[x] for x in X]})\nmark = np.array({Y})",
    "R's seq": "hours <- seq(1, 5, by = 1)\nmark <- c(2, 4, 5, 4, 5)",
    "a Python range": "hours = np.arange(1, 6)\nmark = (2, 4, 5, 4, 5)",
    "R at a prompt": "> hours <- 1:5\n> mark <- c(2,4,5,4,5)\n>",
    "R's vectors": "> hours\n[1] 1 2 3\n[4] 4 5\n> mark\n[1] 2 4 5\n[4] 4 5",
    "a data.frame call": "d <- data.frame(hours = c(1, 2, 3, 4, 5), mark = c(2, 4, 5, 4, 5))",
    "sets": "hours = {1, 2, 3, 4, 5}\nmark = {2, 4, 5, 4, 5}",
    "MATLAB": "hours = [1 2 3 4 5];\nmark = [2; 4; 5; 4; 5];",
    "a dictionary": json.dumps(FRAME.to_dict("list"), indent=2),
    "JSON records": FRAME.to_json(orient="records"),
    "named values": format_rows("hours={x}, mark={y}"),
    "named pairs": "(hours, mark): (1, 2), (2, 4), (3, 5), (4, 4), (5, 5)",
    "a row table with labels": "Student A B C D E\nhours 1 2 3 4 5\nmark 2 4 5 4 5",
    "a numbered row table": "Student\t1\t2\t3\t4\t5\nhours\t1\t2\t3\t4\t5\nmark\t2\t4\t5\t4\t5",
    "two rows under a title": "Table 2: marks in 2024\nhours,1,2,3,4,5\nmark,2,4,5,4,5",
    "a centred Markdown row table": "| hours | 1 | 2 | 3 | 4 | 5 |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n"
    "| mark | 2 | 4 | 5 | 4 | 5 |",
    "LaTeX": "\\begin{tabular}{cc}\n" + format_rows("{x} & {y} \\\\", r"hours & mark \\ \hline"),
    "a row of units": format_rows("{x},{y}", "hours,mark\nh,%"),
    "a row of bracketed units": format_rows("{x}\t{y}", "hours\tmark\n(per week)\t(of 10)"),
    "a title with commas": format_rows("{x},{y}", "Homework 3, part 2, week 4\nhours,mark"),
    "metadata": format_rows("{x};{y}", "sep=;\nYear;2024\nSource;survey\n\nhours;mark"),
    "student numbers": format_rows("10{x},{x},{y}", "Student,hours,mark"),
    "knitr": format_rows("## {x}     {x}    {y}", "##   hours mark"),
    "a trailing prompt": format_rows("{x}     {x}    {y}", "> d\n  hours mark") + "\n>",
    "pandas": f">>> frame\n{FRAME}\n>>> ",
    "pandas, without its indent": str(FRAME).strip(),
    "pandas, with a named index": str(FRAME.rename_axis("id")),
    "two pandas Series": f">>> frame.hours\n{FRAME.hours}\n>>> frame.mark\n{FRAME.mark}",
    "lists that end a sentence": "hours: 1, 2, 3, 4 and 5.\nmark: 2, 4, 5, 4, and 5.0.",
    "LaTeX on one line": r"\begin{array}{c|c} hours&1&2&3&4&5 \\ \hline mark&2&4&5&4&5 \end{array}",
    "Polars": format_rows("│ {x} ┆ {y} │", "│ hours ┆ mark │\n│ --- ┆ --- │\n│ i64 ┆ i64 │"),
    "pandas' CSV": FRAME.to_csv(),
    "a notebook's table": "\thours\tmark\n" + format_rows("{x}\t{x}\t{y}"),
}
OTHER_LAYOUTS = {
    "pairs on two lines": "(1,2) (2,4) (3,5)\n(4,4) (5,5)",
    "a list of tuples": f"points = {list(zip(X, Y, strict=True))}",
    "labelled points": "A(1, 2), B(2, 4), C(3, 5), D(4, 4), E(5, 5)",
    "one pair a line": format_rows("({x}, {y})"),
    "pairs without brackets": "1,2 2,4 3,5 4,4 5,5",
    "a NumPy matrix": str(np.c_[X, Y]),
    "a transposed NumPy matrix": repr(np.array([X, Y], dtype=float)),
    "a MATLAB matrix": "[1 2; 2 4; 3 5; 4 4; 5 5]",
    "a sentence": "The ages were 1, 2, 3, 4 and 5, and the heights were 2, 4, 5, 4 and 5.",
    "an exercise": "Exercise 3.2 has 5 trials.\nAge, x (years) 1 2 3 4 5\nMass, y (kg) 2 4 5 4 5",
    "bare lists": "1 2 3 4 5\n2 4 5 4 5",
    "labels of unequal length": "Hours studied 1 2 3 4 5\nMark 2 4 5 4 5",
    "y above x": "y: 2 4 5 4 5\nx: 1 2 3 4 5",
    "axes in brackets": format_rows("{xx},{y},{x}", "Student,Mark (y),Hours (x)"),
    "a table of working": format_rows("{x}\t{y}\t{xy}\t{xx}", "xᵢ\tyᵢ\txᵢyᵢ\txᵢ²"),
    "a label before the names": format_rows(
        "         {y}.0    {x}.0",
        "Certified values (lines 3 to 9)\n B0  2.2  0.93\n B1  0.6  0.28\n\nData:     y      x",
    ),
    "pandas' unnamed columns": str(pd.DataFrame(np.c_[X, Y])),
    "a note at the side": "x\ty\n1\t2\t\tslope\t3\n2\t4\tchecked\n3\t5\n4\t4\n5\t5",
    "grades": "x,y,grade\n1,2,Good\n2,4,Average\n3,5,Poor\n4,4,Good\n5,5,Average",
    "a person named Max": "name,x,y\nAnn,1,2\nMax,2,4\nBo,3,5\nCy,4,4\nDi,5,5",
}


@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
def test_layout_gives_the_points_and_names(read, layout):
    result = read(NAMED_LAYOUTS[layout])
    assert get_points(result) == (X, Y)
    assert result["names"] == ["hours", "mark"]


@pytest.mark.parametrize("layout", OTHER_LAYOUTS)
def test_layout_gives_the_points(read, layout):
    result = read(OTHER_LAYOUTS[layout])
    assert get_points(result) == (X, Y)
    assert result["excluded"] == []


@pytest.mark.parametrize(
    "name",
    sorted({path.stem for path in R_PRINTOUTS.glob("*.txt")} - {"truncated-tibble", "wrapped"}),
)
def test_output_of_r_gives_the_points(read, name):
    result = read((R_PRINTOUTS / f"{name}.txt").read_text("utf-8"))
    assert get_points(result) == (X, Y)
    expected_names = {
        "unnamed-matrix": ["[,1]", "[,2]"],
        "spaced-names": ["hours studied", "exam mark"],
    }
    assert result["names"] == expected_names.get(name, ["hours", "mark"])
    assert ("rounded" in str(result["notes"])) == (name == "tibble")


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,-2\n2.5,1200.5\n4,5\n7.25,.25\n",
        "x\ty\r\n1.5\t−2\r\n2.5\t1,200.5\r\n4\t5\r\n7.25\t2.5E-01\r\n",
        "sep=;\n1,5;-2\n2,5;1.200,5\n4;5\n7,25;0,25",
        " 1,5  -2\n2,5 1\xa0200,5\n4   5\n7,25 0,25",
        'x,y\n"1,5",-2\n"2,5","1\u202f200,5"\n4,5\n"7,25","0,25"',
        "\ufeffY,X\r-2,1.5\r1200.5,2.5\r,\r5,4\r.25,7.25",
        "x\ty\n1.5%\t(£2.00)\n2.5%\t£1,200.50\n4%\t£5.00\n7.25%\t£0.25",
        "x,y\n１．５,2-\n2.5,1200.5\n4,5\n7.25,0.25",
        "x = 1.5, 2.5, 4, 7.25\ny = -2, 1,200.5, 5, 0.25",
        "(1,5; -2) (2,5; 1200,5) (4; 5) (7,25; 0,25)",
    ],
)
def test_number_formats_give_the_same_values(read, text):
    assert get_points(read(text)) == ([1.5, 2.5, 4, 7.25], [-2, 1200.5, 5, 0.25])


def test_nist_file_is_read_with_y_before_x(read):
    path = files("scipy") / "stats/tests/data/nist_linregress/Norris.dat"
    y, x = np.loadtxt(path, skiprows=60, unpack=True)
    assert get_points(read(path.read_text())) == (x.tolist(), y.tolist())


def test_three_points_are_not_mistaken_for_a_table_or_a_total(read):
    assert get_points(read("x = 1, 2, 3\ny = 2, 4, 5")) == ([1, 2, 3], [2, 4, 5])
    assert get_points(read("1,2\n2,4\n3,6")) == ([1, 2, 3], [2, 4, 6])


@pytest.mark.parametrize("label", ["∑", "Σ", "**Total**", "Total rent", "All", "Sum:", "Mean"])
def test_labelled_summary_row_is_excluded(read, label):
    result = read(format_rows("p{x}|{x}|{y}", "name|a|b") + f"\n{label}|15|20")
    assert get_points(result) == (X, Y)
    assert result["excluded"] == [f"Row 7: “{label.strip('*')}” marks a summary, not a point"]


def test_each_excluded_row_has_a_reason(read):
    result = read("Rents\n,area,rent\nA,1,NA\nB,2,4\n\nC,3,five\nD,4,4,5\nE,5,5\nF,6,9")
    assert get_points(result) == ([2, 5, 6], [4, 5, 9])
    assert [reason.split(".")[0] for reason in result["excluded"]] == [
        "Row 3: rent has no value",
        "Row 6: rent is “five”, which is not a number",
        "Row 7: it has 4 cells, but the table has 3 columns",
    ]


SQUARES = pd.DataFrame({"x": range(100), "y": np.arange(100) ** 2})
ENDS = [0, 1, 2, 3, 4, 95, 96, 97, 98, 99]
TABLE = format_rows("{x},{y}", "a,b")
AMOUNTS = "x\ty\n1\t900\n2\t1,250\n3\t2,500"
QUESTIONS = [
    (TABLE + "\n15,20", "equals the sums", "A summary", X, Y),
    (TABLE + "\n15,20", "equals the sums", "A point", [*X, 15], [*Y, 20]),
    (TABLE + "\n3,4", "equals the means", "A summary", X, Y),
    ("x 1 2 3 4 5 15\ny 2 4 5 4 5 20", "Column 7 equals the sums", "A summary", X, Y),
    (AMOUNTS, "Row 3 has “1,250”", "1250", [1, 2, 3], [900, 1250, 2500]),
    (AMOUNTS, "Row 3 has “1,250”", "1.25", [1, 2, 3], [900, 1.25, 2.5]),
    ("1 2\n3 6", "down a column", "Down", [1, 3], [2, 6]),
    ("1 2\n3 6", "down a column", "Along", [1, 2], [3, 6]),
    ("A B C D E\n1 2 3 4 5\n2 4 5 4 5", "down a column", "Along", X, Y),
    (format_rows("{x},{xy},{y}", "a,b,c"), "predictor", "x is a, y is c", X, Y),
    (format_rows("{y},{x}", "Age (y),Height"), "predictor", "x is Height", X, Y),
    (format_rows("{x},{xx} kg,{y}", "a,b,c"), "predictor", "x is a, y is c", X, Y),
    (format_rows("{x},{y}", "2019,2020"), "names of the variables", "Names", X, Y),
    ("x = 1, 2, 3, 4, 5, 6\ny = 2, 4, 5, 4, 5", "x has 6 values, but y has 5", "Pair", X, Y),
    ("1,2 2,4\n3,5 4,4\n5,5 6,7", "more than one way", "Pairs", [*X, 6], [*Y, 7]),
    ("1,2 2,4\n3,5 4,4\n5,5 6,7", "more than one way", "Spaces", [1.2, 3.5, 5.5], [2.4, 4.4, 6.7]),
    (format_rows("{x}. ({x},{y})"), "more than one way", "Lists", X, Y),
    (TABLE + "\n\nc,d\n7,1\n8,3\n9,2", "second table", "Those above", X, Y),
    (TABLE + "\n\nc,d\n7,1\n8,3\n9,2", "second table", "Those below", [7, 8, 9], [1, 3, 2]),
    ((R_PRINTOUTS / "wrapped.txt").read_text(), "second table", "Those above", X, Y),
    ("x,y,,x,y\n1,2,,4,4\n2,4,,5,5\n3,5", "names of the variables repeat", "One table", X, Y),
    ("x 1 2 3\ny 2 4 5\n\nx 4 5\ny 4 5", "names of the variables repeat", "One table", X, Y),
    (format_rows("{x}: {y}"), "not a table", "The numbers in each line", X, Y),
    (format_rows("{x}cm\t{y}kg") + "\n6cm\t900g", "not a table", "The numbers", X, Y),
    (format_rows("{x}\n{y}", "x\ny"), "not a table", "x and y in turn", X, Y),
    ("\n".join(map(str, X + Y)), "not a table", "Every x", X, Y),
    (f"{SQUARES.x}\n{SQUARES.y}", "omits some", "Fit only these 10", ENDS, [x * x for x in ENDS]),
    ("1 900 g\n2 1.2 kg\n3 2 kg", "both “g” and “kg”", "Fit", [1, 2, 3], [900, 1.2, 2]),
    (str(SQUARES), "omits some", "Fit only these 10", ENDS, [x * x for x in ENDS]),
    (
        (R_PRINTOUTS / "truncated-tibble.txt").read_text("utf-8"),
        "omits some",
        "Fit only these 10",
        list(range(1, 11)),
        [x * x for x in range(1, 11)],
    ),
]


@pytest.mark.parametrize(("text", "question", "answer", "x", "y"), QUESTIONS)
def test_two_readings_raise_a_question(read, text, question, answer, x, y):
    assert question in read(text).get("question", ""), read(text)
    assert get_points(read(text, answer)) == (x, y)


def test_an_edit_lapses_when_its_row_changes(read):
    edits = {"edits": {2: {"original": ["2", "4"], "cells": ["2", "40"]}}}
    assert read(TABLE, edits)["y"] == [2, 40, 5, 4, 5]
    assert read(TABLE.replace("a,b", "a,b\n0,1"), edits)["y"] == [1, *Y]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\n1\n2", "No line has two numbers"),
        ('x,y\n1,2\n"3,4\n5,6', "Row 3 has a quotation mark"),
        pytest.param("1,2\n" * 101_000, "100,000 rows", id="long"),
        pytest.param(("1," * 600 + "\n") * 700, "500 columns", id="wide"),
    ],
)
def test_unusable_text_is_refused_with_its_cause(read, text, cause):
    assert cause in read(text)["error"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,b\n1,£200\n2,£300".encode("cp1252"), "not UTF-8, so “1,\ufffd200” cannot be read"),
        ("a;b\n1;1\xa0050,75".encode("cp1252"), "not UTF-8, so “1\ufffd050” cannot be read"),
        ("Größe,b\n1,2".encode("cp1252"), "not UTF-8, so some of its letters"),
        (TABLE.encode("utf-16-le"), "neither UTF-8 text nor an .xlsx workbook"),
    ],
)
def test_another_encoding_is_named_as_the_cause(call, content, expected):
    check = "text => { try { return checkEncoding(text, 'f') } catch (e) { return e.message } }"
    assert expected in call(check, content.decode(errors="replace"))


def write_table(rng, names, columns):
    delimiter = rng.choice([",", ", ", "\t", ";", " ", "   ", " | "])
    has_decimal_comma = delimiter in "\t;" and rng.random() < 0.5
    columns = [
        [str(v).replace(".", ",") if has_decimal_comma else str(v) for v in c] for c in columns
    ]
    if has_names := rng.random() < 0.7:
        columns = [[name, *column] for name, column in zip(names, columns, strict=True)]
        if rng.random() < 0.3:
            columns.insert(0, ["name", *(f"p{index}" for index in range(len(columns[0]) - 1))])
    rows = columns if rng.random() < 0.4 else list(zip(*columns, strict=True))
    lines = [delimiter.join(row) for row in rows]
    if rng.random() < 0.3:
        lines.insert(rng.randrange(len(lines)), "")
    titles = [[], ["Rents"], ["Table 4.1: rents, by area", ""]] if has_names else [[]]
    return rng.choice(["\n", "\r\n"]).join([*rng.choice(titles), *lines])


def write_lists(rng, names, columns):
    template = rng.choice(
        ["{} = {}", "{}: {}", "{} = [{}]", "{} <- c({})", "{} = np.array([{}])", "{} = {{{}}}"]
    )
    separator = rng.choice([", ", ",", " ", "; "])
    lists = [separator.join(map(str, column)) for column in columns]
    return rng.choice(["\n", "\n\n"]).join(
        map(template.format, [n.replace(" ", "_") for n in names], lists, strict=True)
    )


def write_pairs(rng, _, columns):
    template = rng.choice(["({},{})", "({}, {})", "[{}, {}]", "({}; {})", "{{{}, {}}}"])
    separators = rng.choice([[" "], [", "], ["\n"], [",\n"], [" ", " ", "\n"]])
    pairs = zip(*columns, strict=True)
    return "".join(template.format(*pair) + rng.choice(separators) for pair in pairs)


def write_frame(rng, names, columns):
    frame = pd.DataFrame(dict(zip(names, columns, strict=True)))
    if rng.random() < 0.5:
        towns = ["Ely", "St Ives", "Unit 7", "Newcastle upon Tyne"]
        frame.index = [rng.choice(towns) for _ in frame.index]
    return frame.to_string(index=rng.random() < 0.8)


@pytest.mark.parametrize("write_layout", [write_table, write_lists, write_pairs, write_frame])
def test_random_data_survive_a_round_trip(read, write_layout):
    rng, question_count = random.Random(0), 0
    for _ in range(300):
        count, scale = rng.choice([3, 4, 5, 8, 30]), rng.choice([10, 100, 5000])
        low, digits = rng.choice([0, -scale]), rng.choice([None, 1, 2])
        x, y = ([round(rng.uniform(low, scale), digits) for _ in range(count)] for _ in "xy")
        names = rng.choice([["x", "y"], ["area", "rent"], ["floor area", "rent"]])
        text = write_layout(rng, names, [x, y])
        result = read(text)
        if "question" in result:
            question_count += 1
        else:
            assert (result.get("x"), result.get("y")) == (x, y), (text, result)
    assert question_count <= 6
