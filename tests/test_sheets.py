import datetime

import openpyxl
import pytest
from office_files import STRICT, notices, outline, relationships, write_zip
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

FERRIES = [["Route", "Trips"], ["North", 12], ["South", 7]]
FERRIES_TABLE = "| Route | Trips |\n|---|---|\n| North | 12 |\n| South | 7 |"


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.title = "Data"
    return book


@pytest.fixture
def read(bifolio, book, tmp_path):
    def save_and_read(*options):
        book.save(tmp_path / "a.xlsx")
        return bifolio.read(tmp_path / "a.xlsx", *options)

    return save_and_read


def put(sheet, rows, top=1, left=1):
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            sheet.cell(top + r, left + c, value)


def strict_workbook(path, rows, strings="", settings=""):
    spaces = (
        f'xmlns:x="{STRICT.format("spreadsheetml", "main")}" '
        f'xmlns:r="{STRICT.format("officeDocument", "relationships")}"'
    )
    parts = {
        "workbook": f'<x:sheets><x:sheet name="S" r:id="worksheet"/></x:sheets>{settings}',
        "worksheet": f"<x:sheetData>{rows}</x:sheetData>",
        "sst": strings,
        "styleSheet": "<x:fonts><x:font/><x:font><x:strike/></x:font></x:fonts>"
        '<x:cellXfs><x:xf numFmtId="0"/><x:xf numFmtId="15"/><x:xf fontId="1"/></x:cellXfs>',
    }
    targets = {"worksheet": "/xl/worksheet.xml", "sharedStrings": "sst.xml", "styles": "styleSheet.xml"}
    return write_zip(
        path,
        {f"xl/{name}.xml": f"<x:{name} {spaces}>{xml}</x:{name}>" for name, xml in parts.items()}
        | {
            "_rels/.rels": relationships({"officeDocument": "xl/workbook.xml"}, STRICT),
            "xl/_rels/workbook.xml.rels": relationships(targets, STRICT),
        },
    )


@pytest.mark.parametrize("epoch", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904], ids=["1900", "1904"])
def test_values_are_as_displayed(book, read, epoch):
    book.epoch = epoch
    put(book.active, [list("abcde"), [0.475, -1234.5, datetime.date(2024, 2, 29), True, 0.1 + 0.2]])
    for cell, code in zip(
        book.active[2], ["0.0%", '#,##0.00 "€";(#,##0.00 "€")', "d mmm yyyy"], strict=False
    ):
        cell.number_format = code
    assert "| 47.5% | (1,234.50 €) | 29 Feb 2024 | TRUE | 0.3 |" in read()


def test_a_strict_workbook_with_every_kind_of_value(bifolio, tmp_path):
    cells = (
        '<x:c t="s"><x:v>0</x:v></x:c><x:c t="d" s="1"><x:v>2021-03-04T00:00:00</x:v></x:c>'
        '<x:c><x:f>1+1</x:f><x:v>2</x:v></x:c><x:c t="e"><x:v>#N/A</x:v></x:c>'
        '<x:c t="inlineStr"><x:is><x:t>a_x000D_\nb</x:t></x:is></x:c>'
    )
    strings = (
        "<x:si><x:r><x:t>東</x:t></x:r><x:r><x:t>京</x:t></x:r><x:rPh><x:t>トウキョウ</x:t></x:rPh></x:si>"
    )
    path = strict_workbook(tmp_path / "a.xlsx", f"<x:row>{cells}</x:row>", strings)
    assert "| 東京 | 4-Mar-21 | 2 | #N/A | a<br>b |" in bifolio.read(path)


def test_raised_and_struck_text_keeps_its_meaning(book, read):
    raised, plain = InlineFont(vertAlign="superscript"), InlineFont(b=False)
    put(book.active, [list("abc"), [CellRichText(" 10", TextBlock(raised, "3")), 25, "Closed"]])
    book.active["A2"].hyperlink = "https://example.org"
    book.active["B2"].font = book.active["C2"].font = book.active["C3"].font = Font(strike=True)
    book.active["C3"] = CellRichText("Old", TextBlock(plain, " new"))
    assert "| [10<sup>3</sup>](https://example.org) | ~~25~~ | ~~Closed~~ |" in read()
    assert "~~Old~~ new" in read()
    assert "10³,~~25~~,~~Closed~~" in read("--format", "csv")


def test_shared_text_takes_the_font_of_its_cell_until_it_has_its_own(bifolio, tmp_path):
    cells = '<x:c t="s"><x:v>0</x:v></x:c><x:c t="s" s="2"><x:v>0</x:v></x:c>'
    lowered = '<x:r><x:rPr><x:vertAlign val="subscript"/></x:rPr><x:t>2</x:t></x:r>'
    strings = f"<x:si><x:r><x:t>CO</x:t></x:r>{lowered}</x:si>"
    path = strict_workbook(tmp_path / "a.xlsx", f"<x:row>{cells}</x:row>", strings)
    assert "| CO<sub>2</sub> | ~~CO~~ <sub>2</sub> |" in bifolio.read(path)


def test_a_long_sheet_loses_no_row_between_chunks(bifolio, tmp_path):
    count = 20_000
    rows = "".join(
        f'<x:row><x:c><x:v>{n}</x:v></x:c><x:c t="s"><x:v>{n}</x:v></x:c></x:row>' for n in range(count)
    )
    strings = "".join(f"<x:si><x:t><![CDATA[</x:si> {n}]]></x:t></x:si>" for n in range(count))
    lines = bifolio.read(strict_workbook(tmp_path / "a.xlsx", rows, strings), "--format", "csv").split("\n")
    assert [line.strip() for line in lines if "</x:si>" in line] == [f"{n},</x:si> {n}" for n in range(count)]


def test_a_formula_without_a_result_is_shown_and_noted(book, read):
    put(book.active, [*FERRIES, ["All", "=SUM(B2:B3)"]])
    assert "| All | =SUM(B2:B3) |" in read() and "without a stored result" in read()


@pytest.mark.parametrize(("calculation", "shown"), [('fullCalcOnLoad="1"', "=A1+A1"), ("", "0")])
def test_a_zero_that_awaits_calculation_is_no_result(bifolio, tmp_path, calculation, shown):
    cells = (
        "<x:c><x:v>0</x:v></x:c><x:c><x:f>A1+A1</x:f><x:v>0</x:v></x:c><x:c><x:f>1+2</x:f><x:v>3</x:v></x:c>"
    )
    path = strict_workbook(
        tmp_path / "a.xlsx", f"<x:row>{cells}</x:row>", settings=f"<x:calcPr {calculation}/>"
    )
    assert f"| 0 | {shown} | 3 |" in bifolio.read(path)


def test_titles_and_several_tables(book, read):
    book.active["B2"] = "Summer timetable"
    book.active["B2"].font = Font(bold=True)
    put(book.active, FERRIES, 3, 2)
    put(book.active, [["Pier", "Berths"], ["East", 3]], 3, 5)
    put(book.active, [["Crew", "Hours"], ["Day", 40]], 7, 2)
    markdown = read()
    assert "# Data\n\n## Summer timetable\n" in markdown and FERRIES_TABLE in markdown
    assert [f"Data!{cells}" in markdown for cells in ("B3:C5", "E3:F4", "B7:C8")] == [True] * 3
    assert "East" in read("--at", "Data!E4:F4") and "North" not in read("--at", "Data!E4:F4")


def test_spacer_rows_and_columns_do_not_divide_a_table(book, read):
    put(
        book.active,
        [["Item", None, 2023, None, 2024], ["Fuel", None, 5, None, 6], [], ["Total", None, 5, None, 6]],
    )
    assert "Data!A1:E4" in read() and "| Fuel | | 5 | | 6 |\n| Total | | 5 | | 6 |" in read()


def test_merged_cells_links_and_comments(book, read):
    put(book.active, [["Route", "Trips"], [None, "Out", "Back"], ["North", 6, 5]])
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    book.active["A3"].hyperlink = "https://example.org/north"
    book.active["C3"].comment = Comment("Ana:\nOne was cancelled", "Ana")
    markdown = read()
    assert '<tr><th rowspan="2">Route</th><th colspan="2">Trips</th></tr>\n<tr><th>Out</th>' in markdown
    assert '<a href="https://example.org/north">North</a>' in markdown
    assert "C3 One was cancelled" in markdown


def test_what_is_hidden_is_named_and_left_out(book, read):
    put(book.active, [["Route", "Trips", "Secret"], ["North", 12, 1], ["West", 99, 2], ["South", 7, 3]])
    book.active.column_dimensions["C"].hidden = True
    book.active.row_dimensions[3].hidden = True
    wages = book.create_sheet("Wages")
    wages["A1"] = "Confidential"
    wages.sheet_state = "hidden"
    markdown = read()
    assert FERRIES_TABLE in markdown and "cells: 6" in markdown
    assert '"Wages" is hidden' in markdown and "Confidential" not in markdown


def test_a_chart_without_a_copy_of_its_data_looks_it_up(book, read):
    put(book.active, FERRIES)
    book.active.title = "Ana's data"
    chart = BarChart()
    chart.title = "Crossings"
    chart.add_data(Reference(book.active, 2, 1, 2, 3), titles_from_data=True)
    chart.set_categories(Reference(book.active, 1, 2, 1, 3))
    book.create_chartsheet("Chart").add_chart(chart)
    assert "Crossings\n\n| | Trips |\n|---|---|\n| North | 12 |\n| South | 7 |" in read("--at", "p2")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", b"Route,Trips\nNorth,12\nSouth,7"),
        ("a.csv", b'\xef\xbb\xbf"Route";"Trips"\r\n"North";12\r\n\r\n"South";7\r\n;\r\n'),
        ("a.csv", b"sep=|\rRoute|Trips\rNorth|12\rSouth|7\r"),
        ("a.csv", b'Ferries,\n,\nRoute, Trips,\n"North", "12",\nSouth, 7,\n'),
        ("a.tsv", b"Route\tTrips\nNorth\t12\nSouth\t7\n"),
        ("a.txt", "Route\tTrips\r\nNorth\t12\r\nSouth\t7\r\n".encode("utf-16")),
        ("no-extension", b"Route,Trips\nNorth,12\nSouth,7\n"),
    ],
)
def test_delimited_text_as_people_save_it(bifolio, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert FERRIES_TABLE in bifolio.read(tmp_path / name)


def test_missing_values_do_not_divide_a_single_column(bifolio, tmp_path):
    (path := tmp_path / "a.csv").write_text("Trips\n12\n\n\n\n7\n")
    assert bifolio.read(path, "--format", "csv") == "Trips\n12\n7\n"


def test_fields_stay_as_they_are_written(bifolio, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        'Code;Note;Price\n007;"a;b ""c""\nd";1,50\n1e3;"open;2,00\n=A1;5" nail;3\n'
    )
    assert '| 007 | a;b "c"<br>d | 1,50 |\n| 1e3 | "open | 2,00 |\n| =A1 | 5" nail | 3 |' in bifolio.read(
        path
    )


def test_a_sheet_without_a_name_gets_one_for_its_anchors(book, read):
    book.active.title = " "
    put(book.active, FERRIES)
    assert FERRIES_TABLE in read("--at", "Sheet1!A1:B3")


def test_printed_headers_and_footers_are_given_for_each_sheet(bifolio, book, tmp_path):
    for sheet in (book.active, book.create_sheet("Next")):
        put(sheet, FERRIES)
        sheet.oddHeader.center.text = "In thousands of EUR"
    heads = book.active.HeaderFooter
    heads.differentFirst = True
    heads.firstHeader.left.text = '&"Arial,Bold"&14&KFF0000R&&D on &A &D'
    heads.firstHeader.right.text = "&Sdraft&S m&X2"
    heads.evenHeader.left.text = "Switched off"
    heads.oddFooter.left.text, heads.oddFooter.right.text = "Audited", "Page &P+1 of &N"
    book.save(path := tmp_path / "a.xlsx")
    assert [block for block in outline(bifolio, path) if block[1] in ("header", "footer")] == [
        ("p1.2", "header", "R&D on Data\ndraft m2"),
        ("p1.3", "header", "In thousands of EUR"),
        ("p1.5", "footer", "Audited"),
        ("p2.2", "header", "In thousands of EUR"),
    ]
    assert bifolio.read(path).count("In thousands of EUR") == 2


def test_a_strike_survives_a_number_format(book, read):
    put(
        book.active,
        [
            list("ab"),
            [
                CellRichText(TextBlock(InlineFont(strike=True), "old"), TextBlock(InlineFont(b=True), "new")),
                "=1+1",
            ],
        ],
    )
    book.active["A2"].number_format = '"No. "@'
    book.active["B2"].font = Font(strike=True)
    assert "| No. ~~old~~ new | ~~=1+1~~ |" in read()


def test_a_conditional_strike_has_a_notice(book, read):
    put(book.active, FERRIES)
    book.active.conditional_formatting.add("B2:B3", FormulaRule(["B2>9"], font=Font(bold=True)))
    assert "Conditional" not in read()
    book.active.conditional_formatting.add("A2:A3", FormulaRule(["B2>9"], font=Font(strike=True)))
    assert "may strike out or reformat the values in A2:A3," in read()


def test_a_picture_in_a_cell_has_a_notice(bifolio, tmp_path):
    path = strict_workbook(tmp_path / "a.xlsx", '<x:row><x:c t="e" vm="1"><x:v>#VALUE!</x:v></x:c></x:row>')
    assert "hold a picture" in notices(bifolio, path)


def test_a_stored_number_is_compared_though_it_shows_alike(bifolio, book, tmp_path):
    for name, rate in {"a": 0.044, "b": 0.036}.items():
        put(book.active, [["Route", "Rate"], ["North", rate], [], [], [], [rate]])
        book.active["B2"].number_format = book.active["A6"].number_format = "0.00"
        book.save(tmp_path / f"{name}.xlsx")
    changes = bifolio.run("compare", tmp_path / "a.xlsx", tmp_path / "b.xlsx", status=None).stdout
    assert changes.count("0.036") == 2


@pytest.mark.parametrize(
    ("code", "values"), [('0.0,,"M"', (1_210_000, 1_240_000)), ("mmm yy", (45_300, 45_310))]
)
def test_a_lone_whole_number_is_compared_though_it_shows_alike(bifolio, book, tmp_path, code, values):
    for name, value in zip("ab", values, strict=True):
        book.active["A1"], book.active["A1"].number_format = value, code
        book.save(tmp_path / f"{name}.xlsx")
    changes = bifolio.run("compare", tmp_path / "a.xlsx", tmp_path / "b.xlsx", status=None).stdout
    assert "stored as <del>{}</del><ins>{}</ins>".format(*values) in changes


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ("Betrag\n12,50\n8,25\n1200,00", ["Betrag", "12,50", "8,25", "1200,00"]),
        ("Sum\n7\nn/a\n-1,200,000 €", ["Sum", "7", "n/a", "-1,200,000 €"]),
        ("Title\n1,2,3\n4,5,6", list("123456")),
        ('a,b\n"say \\"hi\\", ok",5\n"\\"x\\"",6', ["a", "b", 'say "hi", ok', "5", '"x"', "6"]),
        ('a,b\n"C:\\dir\\",5\n"\\\\host",6', ["a", "b", "C:\\dir\\", "5", "\\\\host", "6"]),
    ],
)
def test_a_comma_or_a_quote_inside_a_value_shifts_nothing(bifolio, tmp_path, content, cells):
    (path := tmp_path / "a.csv").write_text(content)
    assert [cell["text"] for cell in bifolio.tree(path)["children"][-1]["cells"]] == cells
    assert notices(bifolio, path) == ""


def test_a_row_that_is_longer_than_its_header_is_named(bifolio, tmp_path):
    (path := tmp_path / "a.csv").write_text("Name,Trips\nAna,12,\nSmith, John,7\n")
    assert "rows: 1, the first being row 3" in notices(bifolio, path)
