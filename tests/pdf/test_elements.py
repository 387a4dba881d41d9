"""Each kind of Material Markdown, from a few lines of it to the content of the PDF."""

import base64
import random
import re
from io import BytesIO

import pandas as pd
from nbconvert.filters import ansi2html
from PIL import Image


def test_text_that_means_something_to_typst_stays_text(render_pdf):
    rng = random.Random(1)
    words = ["".join(rng.choices("#$@<>*_/\\[]{}()=+`;:.", k=6)) for _ in range(150)]
    escaped = ("".join(f"&#{ord(character)};" for character in word) for word in words)
    code = r'#panic("no") \ $x$ // y'
    text = render_pdf("\n\n".join([*(f"a{word}z" for word in escaped), f"`{code}`"])).text
    assert [word for word in words if f"a{word}z" not in text] == []
    assert code in text


MATERIAL_PAGE = """
    # Title

    ??? derivation "Folded"
        Hidden step.

    !!! question "A stock question"
        It has no answer.

    === "By hand"
        First way.

    === "In code"
        Second way.

    1. One[^note]
        - Inner
    2. Two[^note]

    > Quoted

    Term
    :   Its meaning.

    Press ++ctrl+c++ for ==marked==, ^^inserted^^ and ~~deleted~~ text, H~2~O, x^3^ and HTML.
    {~~Old~>New~~} {>>A remark<<}

    - [x] Done
    - [ ] Pending

    Emoji ✅ and :white_check_mark: and :material-check: icons, and 中 too.

    <div class="grid cards" markdown>

    - :octicons-mark-github-16: **Card title**

        ---

        Card text.

    </div>

    [=85% "Progress"]

    ```mermaid
    graph LR
      A --> B
    ```

    <video src="https://example.org/film.mp4">A film</video>

    # A second title

    See [elsewhere](https://example.org/a_b).

    [^note]: At the foot.
    [^unused]: Never cited.

    *[HTML]: Hypertext
"""


def test_material_elements_are_printed(render_pdf, create_page):
    legacy_tabs = create_page('=== "Old"\n    Style.', "b.md", tabbed={"alternate_style": False})
    pdf = render_pdf(MATERIAL_PAGE, legacy_tabs)
    expected_texts = [
        *["Folded Hidden step.", "A stock question It has no answer.", "Old Style."],
        *["By hand First way. In code Second way.", "1. One1 • Inner 2. Two1", "At the foot."],
        *["Quoted Term Its meaning.", "Ctrl", "for marked, inserted and deleted text", "Hypertext"],
        *["OldNew A remark", "☑ Done ☐ Pending", "Emoji ✅ and ✅ and", "中 too"],
        *["Card title Card text.", "Progress", "graph LR A --> B", "A film", "A second title"],
        *["https://example.org/film.mp4", "https://example.org/a_b", "Never cited."],
    ]
    assert [text for text in expected_texts if text not in pdf.text] == []
    assert pdf.text.count("At the foot.") == 1
    assert not re.search("[¶↩]", pdf.text)
    assert pdf.tags.count(("/Figure", "Icon")) == 2


def test_adjacent_footnote_marks_are_separated_and_annotations_are_plain(render_pdf):
    text = render_pdf("""
        The **RSS**[^a][^b] and RSS[^b], [out](https://example.org)[^a].

        ```python
        print("(2)!")  # (1)!
        ```

        1. An annotation.

        [^a]: First.
        [^b]: Second.

        *[RSS]: A sum
    """).text
    assert "TheRSS1,2,3andRSS3,out4,2." in text.replace(" ", "")
    assert 'print("(2)!") # (1) 1. An annotation.' in text


def test_a_captioned_picture_has_one_number_and_a_table_keeps_its_own(render_pdf):
    text = render_pdf("""
        <figure><img alt="A line." data-snippet="a"></figure>
        /// figure-caption
        Nested.
        ///

        ![A line.](a){ data-snippet="a" }
        /// figure-caption
        Plain.
        ///

        | Head |
        |---|
        | Cell |
        /// table-caption
        Rows.
        ///
    """).text
    captions = re.findall(r"(?:Figure|Table) [\d.]+ \w+", text)
    assert sorted(captions) == ["Figure 1.1 Nested", "Figure 1.2 Plain", "Table 1. Rows"]


def test_listings_keep_their_title_line_numbers_and_indentation(render_pdf, create_page):
    fence = '```python title="fit.py" linenums="7" hl_lines="2"\nif x:\n\tprint("a")\n```'
    pages = [
        create_page(
            fence, f"{style}.md", highlight={"linenums_style": style, "anchor_linenums": True}
        )
        for style in ["table", "inline", "pymdownx-inline"]
    ]
    ansi = create_page(html=f"<pre>{ansi2html('\x1b[1;31mred\x1b[0m plain')}</pre>")
    pdf = render_pdf(*pages, ansi)
    assert pdf.text.count('fit.py 7 if x: 8 print("a")') == 3
    assert "red plain" in pdf.text
    characters = pdf.document[2].get_textpage()
    text = characters.get_text_range()
    lefts = [characters.get_charbox(text.index(word), loose=True)[0] for word in ("if x", "print")]
    assert round((lefts[1] - lefts[0]) / (8.4 * 0.6021)) == 4


def test_tables_with_spans_and_pandas_tables_keep_their_cells_in_order(render_pdf, create_page):
    index = pd.MultiIndex.from_product([["north", "south"], ["town", "farm"]])
    frame = pd.DataFrame({"rent": [11, 12, 13, 14], "area": [21, 22, 23, 24]}, index)
    html = frame.style.set_caption("Styled").highlight_max().to_html() + frame.to_html()
    html += """<table><tr><th colspan="2">Both</th><th>Last</th></tr>
        <tr><td rowspan="9">tall</td><td><ul><li>item</li></ul></td></tr>
        <tr><td colspan="2"><table><tr><td>nested</td></tr></table></td></tr></table>"""
    text = render_pdf(create_page(html=html)).text
    assert text.count("rent area north town 11 21 farm 12 22 south town 13 23 farm 14 24") == 2
    assert "Styled" in text
    assert "Both Last tall • item nested" in text
    assert "background-color" not in text


def test_a_long_table_repeats_a_header_that_has_no_link(render_pdf):
    rows = "|---|\n" + "| cell |\n" * 40
    pdf = render_pdf(
        f'| <span id="h">Head</span> |\n{rows}\n| [Link](#h)[^n] |\n{rows}\n[^n]: Note.'
    )
    assert [pdf.text.count(word) for word in ["Head", "Link", "cell"]] == [2, 1, 80]


def test_a_lookup_table_of_numbers_stays_on_one_page(render_pdf):
    rows = "".join(f"| {index} | {index}.5 |\n" for index in range(100, 138))
    pdf = render_pdf("Text.\n\n" * 10 + f"| df | t |\n|---|---|\n{rows}")
    assert pdf.find_page("100.5") == pdf.find_page("137.5")
    assert pdf.find_margin_overflows() == []


def test_images_of_every_format_are_embedded_and_others_are_described(render_pdf, tmp_path):
    directory = tmp_path / "docs/my images"
    directory.mkdir(parents=True)
    extensions = ["png", "jpg", "gif", "webp", "bmp"]
    for index, extension in enumerate(extensions):
        Image.new("RGB", (2000, 300), (index * 50, 0, 0)).save(directory / f"a.{extension}")
    (directory / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/>'
        '<image href="other.png" width="1" height="1"/></svg>'
    )
    (directory / "truncated.png").write_bytes((directory / "a.png").read_bytes()[:80])
    Image.new("RGB", (9, 9)).save(tmp_path / "outside.png")
    Image.new("L", (9, 9)).save(buffer := BytesIO(), "png")
    sources = {name: f"my%20images/a.{name}" for name in [*extensions, "svg"]}
    sources["data"] = f"data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    unprintable = {
        "missing": "none.png",
        "truncated": "my%20images/truncated.png",
        "outside": "../outside.png",
        "remote": "https://example.org/a.png",
    }
    images = [f"![{alt}]({source})" for alt, source in (sources | unprintable).items()]
    caption = "![captioned](my%20images/a.png){ width=50% }\n/// caption\nThe caption.\n///"
    pdf = render_pdf("\n\n".join([*images, caption, "![dark](my%20images/a.png#only-dark)"]))
    assert {alt for tag, alt in pdf.tags if tag == "/Figure"} == {*sources, "captioned"}
    assert re.findall(r"\[Image: (\w+)\]", pdf.text) == list(unprintable)
    assert "Figure 1.1 The caption." in pdf.text
    assert pdf.find_margin_overflows() == []


def test_maths_links_and_footnotes_may_stand_anywhere(render_pdf):
    rich = "$q^2$, [a $w$ link](#end), `code`, [out](https://example.org) and more[^n]"
    pdf = render_pdf(f"""
        # Title {rich}

        ## Head {rich}

        | Column {rich} |
        |---|
        | Cell {rich} |

        !!! tip "Title $q^2$"
            - Item {rich}

        Term {rich}
        :   Meaning {rich}

        #### Deep {rich}

        {"Filler. " * 600}

        ## End

        ### [Only a link](#end)

        ### $x^2$

        [^n]: A note on $z$.
    """)
    body = " ".join(pdf.pages[2:3])
    assert len(re.findall(r"q ?2 ?, a w link \(§1.2\), code, out", body)) == 8
    assert "A note on z" in pdf.text


TAGS = """a abbr b blockquote br code dd del details div dl dt em figcaption figure h1 h2 h4 hr kbd
    label li mark ol p pre q section span sub summary sup table tbody td th thead tr ul unknown"""
ATTRIBUTES = [
    *["", "", 'id="a"', 'href="#a"', 'href="https://example.org"', 'title="T"', 'colspan="2"'],
    *['rowspan="3"', 'start="x"', 'class="admonition"', 'class="highlight"', 'class="question"'],
    *['class="tabbed-set"', 'class="grid cards"', 'class="footnote"', 'class="maths display"'],
]


def generate_html(rng, words, depth):
    if depth == 0 or rng.random() < 0.15:
        words.append(f"w{len(words)}z")
        return words[-1] + " "
    tag = rng.choice(TAGS.split())
    children = "".join(generate_html(rng, words, depth - 1) for _ in range(rng.randint(0, 3)))
    return f"<{tag} {rng.choice(ATTRIBUTES)}>{children}</{tag}>"


def test_no_text_of_random_html_is_lost(render_pdf, create_page):
    rng, words = random.Random(5), []
    pages = [
        create_page(
            uri=f"{index}.md", html="".join(generate_html(rng, words, 4) for _ in range(20))
        )
        for index in range(8)
    ]
    text = re.sub(r"\W", "", render_pdf(*pages).text)
    assert len(words) > 300
    assert [word for word in words if word not in text] == []


def test_nothing_long_enters_the_margin(render_pdf):
    terms = " + ".join(f"x_{{{index}}}" for index in range(20))
    pdf = render_pdf(f"""
        $${terms}$$

        $${terms} + {terms} + {terms} \\label{{long}}$$

        $${" = ".join(["a + b + c + d"] * 12)}$$

        $${"x" * 200}$$

        In a line: ${terms} + {terms}$, {"w" * 150}, `{"c" * 150}` and ${"x" * 90}$.

        ```text
        {"word " * 60}
        {"=" * 200}
        ```

        |{" head |" * 8}
        |{"---|" * 8}
        |{f" ${'x' * 12}$ and some words |" * 8}

        ## {"A long heading " * 9}
    """)
    assert pdf.find_margin_overflows() == []
    assert pdf.text.count("a + b + c + d") == 12
