from xml.etree.ElementTree import fromstring

import pytest
from lxml import html

from fitline.typesetting import TypesetError, engine, fonts, typeset_formulas


def test_a_formula_has_visible_html_and_assistive_mathml(typeset_displays):
    [result] = typeset_displays([r"\frac{a}{b}"])
    assert '<mjx-math aria-hidden="true"' in result.html
    assert '<mjx-assistive-mml><math display="block"><mfrac>' in result.html
    assert fromstring(result.mathml)[0].tag.endswith("mfrac")


def test_every_invalid_formula_is_reported_and_stays_invalid_when_cached(tmp_path):
    too_deep = "{" * 20_000 + "x" + "}" * 20_000
    invalid = [(tex, False) for tex in [r"\nosuch x", r"\frac{a}", "x_i_j", "{x", too_deep]]
    for _ in range(2):
        with pytest.raises(TypesetError, match=r"Undefined control sequence \\nosuch") as caught:
            typeset_formulas([("x", False), *invalid], tmp_path)
        assert list(caught.value.problems) == invalid


def test_a_definition_does_not_affect_other_formulas(typeset_displays):
    definitions = [
        r"\newcommand{\foo}{q}\foo",
        r"\DeclareMathOperator{\foo}{tr}\foo",
        r"\def\foo{q}\let\beta\foo\beta",
        r"\definecolor{red}{rgb}{0,0,1}\color{red}q",
    ]
    uses = [r"\foo" + " " * index for index in range(len(definitions))]
    with pytest.raises(TypesetError) as caught:
        typeset_displays(
            [
                *(tex for pair in zip(definitions, uses, strict=True) for tex in pair),
                r"\color{red}\beta",
            ]
        )
    assert [tex for tex, _ in caught.value.problems] == uses
    [result] = typeset_displays([r"\color{red}\beta"])
    assert (result.text, "color: red" in result.html) == ("β", True)


def test_tex_cannot_add_markup_scripts_or_ids(typeset_displays):
    texs = [
        r'a \text{ <i> id="x" }',
        r"\href{javascript:alert(1)}{x} \href{ JavaScript:alert(1)}{x} \href{data:text/html,a}{x}",
        "\\href{java\tscript:alert(1)}{x}",
        r'\mmlToken{mi}[href="javascript:alert(1)", id="a"]{x}',
        r"\style{position: fixed}{x} \style{background-color: red; cursor: url(a)}{x}",
        r"\cssId{a}{x} \data{app=own-data}{x} \text{\data{app=a}{x}} \tag{1}",
        r'\class{a" onclick="alert(1)}{x}',
    ]
    results = typeset_displays(texs)
    assert results[0].text == 'a <i> id="x"'
    for result in results:
        for element in html.fromstring(result.html).iter():
            assert element.tag not in ("a", "i")
            assert not {"href", "id", "onclick", "data-app"} & set(element.attrib)
            assert "fixed" not in element.get("style", "")
            assert "url(" not in element.get("style", "")


def test_safe_links_and_styles_are_kept(typeset_displays):
    [result] = typeset_displays(
        [r"\href{https://example.org/a}{x} \href{#eq:a}{y} \style{color: red}{z}"]
    )
    tree = html.fromstring(result.html)
    assert tree.xpath(".//a/@href") == ["https://example.org/a", "#eq:a"]
    assert "color: red" in result.html


def test_results_keep_their_order_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "BATCH_SIZE", 40)
    numbers = [str(number % 70) for number in range(100)]
    results = typeset_formulas([(number, False) for number in numbers], tmp_path)
    assert [result.text for result in results] == numbers


def test_the_cache_replaces_node_and_a_truncated_entry_is_rebuilt(tmp_path, monkeypatch):
    expected = typeset_formulas([("x^2", False)], tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(engine, "_run_mathjax", None)
        assert typeset_formulas([("x^2", False)], tmp_path) == expected
    for entry in (tmp_path / "maths").iterdir():
        entry.write_bytes(entry.read_bytes()[:100])
    assert typeset_formulas([("x^2", False)], tmp_path) == expected


def test_the_subset_stylesheet_styles_every_tag_of_a_single_formula(typeset_displays, maths_cache):
    texs = [r"R^2 = 1 - \mathrm{RSS}/\mathrm{TSS}", r"x \tag{1}"]
    full_css = fonts.build_full_css(maths_cache)
    for result in typeset_displays(texs):
        css = fonts.build_subset_css([result.html], maths_cache)
        tags = {element.tag for element in html.fromstring(result.html).iter()}
        styled_tags = {tag for tag in tags if f"\n{tag} {{" in full_css}
        assert {"mjx-math", "mjx-mi", "mjx-c"} <= styled_tags
        assert [tag for tag in styled_tags if f"\n{tag}{{" not in css] == []
        assert "mjx-sqrt" not in css
