import shutil

import bleach
import pytest
from playwright.sync_api import expect, sync_playwright

from enzyclass.io.predictions import HEADER, Row
from tests.support import PROTEINS, fasta

MARKUP = "--></script><img/src=x/onerror=alert(1)><b>x</b>"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a report; any script error, dialog or use of the network fails the test."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on(
        "request", lambda request: request.url.startswith("http") and faults.append(request.url)
    )

    def go(folder):
        page.goto((folder / "report.html").as_uri())
        page.wait_for_selector("body.live")
        return page

    yield go
    page.close()
    assert not faults


def test_search_sort_filter_and_evidence(visit, example_results):
    page = visit(example_results)
    rows = page.locator("tr.protein")
    expect(rows).to_have_count(20)
    page.select_option("#status", "non-enzyme")
    expect(rows).to_have_count(4)
    page.select_option("#status", index=0)
    page.locator("#proteins").get_by_role("columnheader", name="EC").click(click_count=2)
    expect(rows.first).to_contain_text("COX1_HUMAN")
    page.fill("#search", "catalase")
    expect(rows.get_by_role("link")).to_have_attribute(
        "href", "https://enzyme.expasy.org/EC/1.11.1.6"
    )
    rows.first.get_by_text("CATA_HUMAN").click()
    expect(page.locator(".track")).to_have_text(PROTEINS["CATA_HUMAN"])


def test_the_hierarchy_filters_the_table(visit, example_results):
    page = visit(example_results)
    page.locator("#hierarchy .slicetext").get_by_text("3", exact=True).click(force=True)
    expect(page.locator("#under")).to_have_value("3")
    expect(page.locator("tr.protein")).to_have_count(3)


def test_markup_in_an_id_stays_text(cli, visit, tmp_path):
    cli("predict", fasta(tmp_path / "q", {MARKUP: PROTEINS["LYSC_CHICK"]}), "--out", tmp_path)
    page = visit(tmp_path)
    expect(page.locator("tr.protein td").first).to_have_text(MARKUP)
    expect(page.locator("b, img")).to_have_count(0)


def test_a_large_run_is_summarised(cli, visit, tmp_path):
    enzyme = Row("e", "99", "enzyme", "0.99", "1.1.1.1", "0.9", "x", "1.1.1.1", "", "")
    other = Row("n", "99", "non-enzyme", "0.01", "", "", "", "1.1.1.1", "", "")
    (tmp_path / "predictions.tsv").write_text(HEADER + other.line() * 30_000 + enzyme.line() * 7)
    cli("merge", tmp_path, "--out", tmp_path / "out")
    page = visit(tmp_path / "out")
    expect(page.locator("#statuses")).to_contain_text("30,000")
    expect(page.locator("#position")).to_contain_text("of 20,000")
    expect(page.locator("tr.protein").first).to_contain_text("1.1.1.1")


def test_the_training_report_has_its_plots(visit, toy):
    page = visit(toy.nto1)
    for plot in ("confusion", "coverage", "reliability", "loss"):
        expect(page.locator(f"#{plot} .main-svg").first).to_be_visible()
    # A main-class method has nothing to score at the deeper levels.
    expect(page.locator("table", has_text="Weighted").locator("tr")).to_have_count(2)


def test_the_source_opens_with_the_tables_as_text(example_results):
    opening = (example_results / "report.html").read_text()[:1000].splitlines()
    assert "non-enzyme  4         20.0%" in opening


def test_without_scripts_and_styles_the_tables_remain(example_results):
    text = bleach.clean((example_results / "report.html").read_text(), tags=[], strip=True)
    assert "L-lactate dehydrogenase" in text and len(text) < 6000
