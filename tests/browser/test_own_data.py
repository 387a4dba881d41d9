"""Fit your own data, as a student checking homework would use it."""

import csv
import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
import statsmodels.api as sm
from openpyxl import Workbook
from playwright.sync_api import expect
from pypdf import PdfReader

PAGE = "practice/own-data.html"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def get_part(page, name):
    return page.locator(f'.own-data [data-part="{name}"]')


def press_button(page, name):
    page.locator(".own-data").get_by_role("button", name=name).click()


def open_file(page, content, name="data.csv"):
    with page.expect_file_chooser() as chooser:
        press_button(page, "Open a file")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def paste_text(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    get_part(page, "text").press("ControlOrMeta+a")
    get_part(page, "text").press("ControlOrMeta+v")


def download_text(page, button_name):
    with page.expect_download() as download:
        press_button(page, button_name)
    return download.value.path().read_text("utf-8-sig")


def get_table(page, name):
    rows = page.get_by_role("group", name=name).locator("tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")


def build_workbook():
    workbook = Workbook()
    workbook.active.title = "Notes"
    workbook.active.append(["Collected in class"])
    for title, scale in [("Spring", 1), ("Autumn", 1.125)]:
        sheet = workbook.create_sheet(title)
        for row in [["Marks"], [], [None, "Date", "Hours (x)", "Mark (y)"]]:
            sheet.append(row)
        for x, y in enumerate([2, 4, 5, 4, 5], start=1):
            sheet.append([None, date(2024, 3, x), x, y * scale])
        sheet.append([None, "Total", "=SUM(C4:C8)", "#DIV/0!"])
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_the_running_example_is_worked_step_by_step(visit, axe, size):
    page = visit(PAGE, size=size, scheme="dark" if size == "phone" else "light")
    press_button(page, "Use an example")
    page.get_by_label("Predict at a new x").fill("6")
    chains = page.locator(".working .chain").all_text_contents()
    for symbol, ending in [
        ("Sxy", "=6"),
        ("Sxx", "=10"),
        ("βˆ1", "=610=0.6"),
        ("βˆ0", "=4−0.6×3=2.2"),
        ("RSS", "=2.4"),
        ("R2", "=1−2.46=0.6"),
        ("r", "≈0.7746"),
        ("RSE", "=2.43≈0.89443"),
        ("t", "≈2.1213"),
        ("F", "=3.60.8=4.5"),
        ("PI", "≈(1.6751,9.9249)"),
    ]:
        assert any(chain.startswith(f"{symbol}=") and chain.endswith(ending) for chain in chains)
    residuals = page.get_by_role("group", name="Fitted values").locator("td:nth-child(4)")
    expect(residuals).to_have_text(["−0.8", "0.6", "1", "−0.6", "−0.2", "0"])
    assert get_table(page, "Analysis of variance")[1:] == [
        ["Regression", "1", "3.6", "3.6", "4.5", "0.124"],
        ["Residual", "3", "2.4", "0.8", "", ""],
        ["Total", "4", "6", "", "", ""],
    ]
    expect(get_part(page, "new-x-message")).to_contain_text("extrapolation")
    expect(get_part(page, "conclusion")).to_contain_text("5% level, the two-sided test does not")
    page.get_by_label("Confidence level").select_option("80%")
    expect(get_part(page, "conclusion")).to_contain_text("20% level, the two-sided test rejects")
    for name in ["data", "residuals", "quantiles", "scale-location", "leverage", "order"]:
        assert (
            get_part(page, name).locator('[class="dots data"]').get_attribute("d").count("M") == 5
        )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    press_button(page, "Swap")
    expect(get_part(page, "equation")).to_have_text("yˆ=−1+1x")
    get_part(page, "text").fill("x;y\n1;2\n2;?\n3;5\n4;4")
    expect(get_part(page, "summary")).to_contain_text("1 row left out. Row 3: y has no value.")
    assert axe(page, ".own-data") == []


def test_answers_and_edits_change_the_fit_and_survive_a_reload(visit, axe):
    page = visit(PAGE, size="phone")
    slope, results = get_part(page, "slope"), get_part(page, "results")
    get_part(page, "text").fill("a 1 2 3 4 5 15\nb 2 4 5 4 5 20")
    expect(get_part(page, "question")).to_contain_text("Column 7 equals the sums")
    expect(results).to_be_hidden()
    assert axe(page, ".own-data") == []
    press_button(page, "A summary")
    expect(slope).to_have_text("0.6")

    page.get_by_label("Column 6, b").fill("10")
    page.keyboard.press("Shift+Tab")
    expect(slope).to_have_text("1.6")
    expect(page.get_by_label("Column 6, a")).to_be_focused()
    page.get_by_label("Use Column 2").uncheck()
    page.get_by_label("Predict at a new x").fill("3")
    page.reload()
    expect(slope).to_have_text("1.7")
    expect(get_part(page, "new-x-message")).to_contain_text("predicts 4.9 for b")

    page.get_by_label("Each variable is").select_option("A column")
    expect(get_part(page, "question")).to_contain_text("Which variable is the predictor")
    press_button(page, "Clear")
    page.reload()
    expect(get_part(page, "text")).to_be_empty()
    expect(get_part(page, "reading")).to_be_hidden()


def test_results_are_copied_downloaded_and_printed(visit):
    page = visit(PAGE, permissions=CLIPBOARD, scheme="dark")
    paste_text(page, '"=1+1","@Größe, 2/3"\n1,2\n2,4\n3,5\n4,4\n5,5')
    press_button(page, "Copy")
    expect(get_part(page, "export-status")).to_have_text("Copied.")
    report = page.evaluate("navigator.clipboard.readText()")
    assert "\nRSE = √(RSS / (n - 2)) = √(2.4 / 3) ≈ 0.89443\n" in report
    assert "\nStandard error\t0.93808\t0.28284\n" in report
    assert download_text(page, "Download text") == report

    header, *rows = csv.reader(io.StringIO(download_text(page, "Download CSV")))
    assert header[:2] == ["x: =1+1", "y: @Größe, 2/3"]
    assert [row[header.index("residual")] for row in rows] == ["-0.8", "0.6", "1", "-0.6", "-0.2"]

    printed = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)
    assert all(text in printed for text in ["Analysis of variance", "Find the means", "0.28284"])
    assert not any(text in printed for text in ["Open a file", "Checking your own working"])


def test_a_large_file_is_fitted_offline(visit):
    table = np.random.default_rng(0).normal(50, 10, (10_000, 3)).round(2)
    table[:, 1] += 2 * table[:, 0]
    lines = ["Größe\t<b>Miete</b>\tLärm", *("\t".join(map(str, row)) for row in table), "?\t1\t2"]
    page = visit(PAGE, size="phone", disk=True, offline=True)
    open_file(page, "\r\n".join(lines).replace(".", ",").encode("utf-16"))
    expect(get_part(page, "question")).to_contain_text("Which variable is the predictor")
    page.get_by_label("Response, y").select_option(label="<b>Miete</b>")
    expect(get_part(page, "summary")).to_contain_text("10,000 points read from data.csv.")
    expect(get_part(page, "meaning")).to_contain_text("in <b>Miete</b>.")

    model = sm.OLS(table[:, 1], sm.add_constant(table[:, 0])).fit()
    rows = {label: cells for label, *cells in get_table(page, "Coefficients")}
    lower, upper = model.conf_int().T
    expected = {
        "Estimate": model.params,
        "t": model.tvalues,
        "Lower 95%": lower,
        "Upper 95%": upper,
    }
    for label, values in expected.items():
        assert [float(cell) for cell in rows[label]] == pytest.approx(values, rel=1e-4)
    page.get_by_label("Show only what is left out").check()
    expect(get_part(page, "table").locator("tbody")).to_have_text(
        ["10002Left out: Größe has no value."]
    )


@pytest.mark.parametrize("disk", [False, True])
def test_a_workbook_is_read_by_a_script_loaded_on_demand(visit, disk):
    page = visit(PAGE, disk=disk)
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    page.reload()
    press_button(page, "Use an example")
    assert not any("workbook" in url for url in urls)
    open_file(page, build_workbook(), "marks.xlsx")
    expect(get_part(page, "answers").get_by_role("button")).to_have_text(["Spring", "Autumn"])
    assert any("workbook" in url for url in urls)
    press_button(page, "Autumn")
    expect(get_part(page, "equation")).to_have_text("yˆ=2.475+0.675x")
    expect(page.get_by_label("Row 4, Date")).to_have_value("2024-03-01")
    page.reload()
    page.get_by_label("Sheet").select_option("Spring")
    expect(get_part(page, "equation")).to_have_text("yˆ=2.2+0.6x")


def test_problems_are_explained_and_leave_no_stale_result(visit):
    page = visit(PAGE, permissions=CLIPBOARD)
    problem, results = get_part(page, "problem"), get_part(page, "results")
    paste_text(page, "x\ty\n1\t2\n3\t6")
    expect(results).to_contain_text("The RSE needs at least three.")
    expect(get_part(page, "inference")).to_be_hidden()
    for text, cause in [("2\t1\n2\t5\n2\t3", "the same x"), ("x,y\n1,2", "at least two points")]:
        paste_text(page, text)
        expect(problem).to_contain_text(cause)
        expect(results).to_be_hidden()
    paste_text(page, "year,y\n2021,1\n2022,2\n2024,2")
    expect(get_part(page, "equation")).to_contain_text("≈1.6667+0.28571(x−2022.33)")
    expect(problem).to_be_empty()

    with ZipFile(archive := io.BytesIO(), "w", ZIP_DEFLATED) as file:
        file.writestr("xl/worksheets/sheet1.xml", bytes(100_000_001))
    for content, cause in [
        ("a,b\n1,£200\n2,£300".encode("cp1252"), "encoding of data.csv is not UTF-8"),
        (build_workbook()[:900], "is damaged"),
        (archive.getvalue(), "100 MB"),
        (b"0" * 10_000_001, "10 MB"),
    ]:
        open_file(page, content)
        expect(problem).to_contain_text(cause)
        expect(results).to_be_hidden()


def test_firefox_fits_keeps_and_exports(get_firefox, site_url, built_site, tmp_path):
    firefox, workbook = get_firefox(), tmp_path / "marks.xlsx"
    workbook.write_bytes(build_workbook())
    for url in [site_url + PAGE, (built_site / PAGE).as_uri()]:
        firefox.get(url)
        firefox.wait_for_element("textarea").send_keys("x = 1, 2, 3\ny = 2, 4, 5")
        firefox.wait_for_element('[data-part="slope"]', "1.5")
        firefox.refresh()
        firefox.wait_for_element('[data-part="intercept"]', "0.66667")
        firefox.find_element("css selector", '[data-part="file"]').send_keys(str(workbook))
        firefox.click_element('[data-part="answers"] button', "Spring")
        firefox.wait_for_element('[data-part="coefficients"]', "0.28284")
    firefox.click_element('[data-part="download-csv"]')
    download = firefox.download_directory / "regression.csv"
    firefox.wait_until(lambda: download.exists() and "x: Hours (x)" in download.read_text("utf-8"))
    assert firefox.script_errors == []


def test_blocked_storage_is_reported_and_the_fit_still_works(get_firefox, site_url):
    firefox = get_firefox(storage=False)
    firefox.get(site_url + PAGE)
    firefox.wait_for_element('[data-part="unsaved"]', "will not survive a reload")
    firefox.click_element('[data-part="example"]')
    firefox.wait_for_element('[data-part="slope"]', "0.6")
