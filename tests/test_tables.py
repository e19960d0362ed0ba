"""Tables as a browser prints them, read from the text layer and from pixels."""

import subprocess

import pypdfium2
import pytest

HEAD = ["Route", "Boats", "Riders", "Fare"]
ROWS = [
    ["North quay", "14", "1,208", "3.50"],
    ["Lighthouse", "12", "867", "4.25"],
    ["Outer islands", "27", "9,531", "11.00"],
    ["River mouth", "36", "412", "2.75"],
]
STYLES = {
    "grid": "td, th { border: 1px solid }",
    "book": "table { border-block: 2px solid } thead { border-bottom: 1px solid }",
    "striped": "thead { background: #246; color: #fff } tbody tr:nth-child(even) { background: #ddd }",
    "bare": "",
}
BASE_STYLE = """
    body { font: 12pt "Liberation Sans" }
    table { border-collapse: collapse }
    td, th { padding: 4px 18px; text-align: left }
"""
PROSE = (
    "<p>The ferries ran on every day of the year but two, and each of them was inspected in the spring.</p>"
)


def row(cells, tag="td"):
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def table(rows):
    return f"<table><thead>{row(HEAD, 'th')}</thead><tbody>{''.join(map(row, rows))}</tbody></table>"


def printed(folder, body, css):
    """A PDF without tags, so that only its geometry shows the table."""
    page, pdf = folder / "page.html", folder / "page.pdf"
    page.write_text(f"<style>{BASE_STYLE} {css}</style>{body}")
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--disable-pdf-tagging"]
    command = ["chromium", *options, f"--user-data-dir={folder}/profile", f"--print-to-pdf={pdf}", page]
    subprocess.run(command, check=True, capture_output=True)
    return pdf


def rows_in(markdown):
    lines = [line for line in markdown.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in lines]


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    css = " ".join(f"#{name} {{ break-after: page; {rules} }}" for name, rules in STYLES.items())
    body = "".join(f"<div id={name}>{PROSE}{table(ROWS)}{PROSE}</div>" for name in STYLES)
    return printed(tmp_path_factory.mktemp("styled"), body, css)


@pytest.mark.parametrize("page", range(len(STYLES)), ids=list(STYLES))
def test_a_table_reads_the_same_however_it_is_ruled(bifolio, styled, page):
    assert rows_in(bifolio.read("--at", f"p{page + 1}", styled)) == [HEAD, *ROWS]


@pytest.mark.parametrize("page", range(len(STYLES)), ids=list(STYLES))
def test_a_picture_of_a_table_reads_like_its_pdf(bifolio, styled, page, tmp_path):
    picture = pypdfium2.PdfDocument(styled)[page].render(scale=2, crop=(0, 550, 0, 0)).to_pil()
    picture.save(tmp_path / "table.png")
    assert rows_in(bifolio.read(tmp_path / "table.png")) == [HEAD, *ROWS]


def test_a_table_carries_on_over_pages_with_its_header_once(bifolio, tmp_path):
    rows = [[f"Stop {n}", str(n % 7), str(n * 13), f"{n}.50"] for n in range(100)]
    markdown = bifolio.read(printed(tmp_path, table(rows), STYLES["grid"]))
    found = [[cell.split("-->")[-1].strip() for cell in cells] for cells in rows_in(markdown)]
    assert "<!-- p3 -->" in markdown
    assert found == [HEAD, *rows]
