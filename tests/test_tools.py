"""The five native tools, over MCP and as commands."""

import base64
import csv
import io
import json
import os
import random
import re
import shutil

import docx
import openpyxl
import pytest
from markdown_it import MarkdownIt
from pdfs import make_pdf, scan_of
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table
from serving import CLOSING, FARES, OPENING, Stdio, rpc, write_pages
from trees import blocks_of

pytest_plugins = ["serving_fixtures"]


class Agent(Stdio):
    def text(self, tool, error=False, **arguments):
        result = self.call(tool, **arguments)
        assert result["isError"] == error, result
        return result["content"][0]["text"]

    def replies(self, tool, **arguments):
        """Every reply, following the cursors."""
        while True:
            reply = self.text(tool, **arguments)
            yield reply
            arguments["cursor"] = cursor_of(reply)
            if not arguments["cursor"]:
                return


def cursor_of(reply):
    found = re.search(r'(?:cursor=|"next_cursor":)"([^"]+)"', reply)
    return found and found[1]


@pytest.fixture(scope="module")
def agent(bifolio):
    with Agent(bifolio) as running:
        yield running


@pytest.fixture(scope="module")
def handbook(tmp_path_factory):
    document = docx.Document()
    for chapter in range(1, 31):
        document.add_heading(f"{chapter}. Rules for zone {chapter}", 1)
        for rule in range(12):
            document.add_paragraph(f"Rule r{chapter}x{rule} says that boats keep to the marked channel. " * 2)
    path = tmp_path_factory.mktemp("handbook") / "handbook.docx"
    document.save(path)
    return path


@pytest.fixture(scope="module")
def long_scan(tmp_path_factory):
    pages = [Image.new("RGB", (900, 200), "white") for _ in range(12)]
    for number, page in enumerate(pages):
        words = f"The keeper counted {101 + number} gulls on the pier"
        ImageDraw.Draw(page).text((40, 80), words, "black", ImageFont.truetype("DejaVuSans.ttf", 32))
    path = tmp_path_factory.mktemp("scan") / "scan.pdf"
    pages[0].save(path, save_all=True, append_images=pages[1:], resolution=144)
    return path


def test_a_long_document_leads_with_an_outline_whose_anchors_work(agent, handbook):
    first = agent.text("read_document", source=handbook)
    assert cursor_of(first)
    anchor = re.search(r"(s\d+\.\d+) 29\. Rules", first)[1]
    section = agent.text("read_document", source=handbook, at=anchor)
    assert set(re.findall(r"r(\d+)x", section)) == {"29"}
    assert section == agent.text("read_document", source=handbook, at="section 29")
    assert "outline" in agent.text("read_document", source=handbook, at="section 99", error=True)


@pytest.mark.parametrize("budget", [400, 1500, 8000])
def test_paging_gives_each_block_once(bifolio, agent, samples, budget):
    replies = agent.replies("read_document", source=samples.long, format="json", max_tokens=budget)
    paged = [block for reply in replies for block in blocks_of(json.loads(reply))]
    whole = list(blocks_of(bifolio.tree(samples.long)))
    assert "".join(block["text"] for block in paged) == "".join(block["text"] for block in whole)
    assert budget < 1500 or [block["id"] for block in paged] == [block["id"] for block in whole]


def test_paging_gives_each_bookmark_once(agent, tmp_path):
    canvas, titles = Canvas(str(path := tmp_path / "marked.pdf")), [f"Part {n}" for n in range(12)]
    for title in titles:
        canvas.drawString(72, 500, FARES)
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title)
        canvas.showPage()
    canvas.save()
    replies = list(agent.replies("read_document", source=path, format="json", max_tokens=700))
    assert len(replies) > 1
    assert [mark["title"] for reply in replies for mark in json.loads(reply)["bookmarks"]] == titles


def test_a_cursor_survives_a_restart_and_notices_a_changed_file(bifolio, agent, tmp_path):
    path = write_pages(tmp_path / "log.pdf", 9)
    first, second, *_ = agent.replies("read_document", source=path, at="p3-", format="text", max_tokens=600)
    with Agent(bifolio, "--no-cache") as restarted:
        assert restarted.text("read_document", source=path, cursor=cursor_of(first), max_tokens=600) == second
    write_pages(path, 8)
    assert "has changed" in agent.text("read_document", source=path, cursor=cursor_of(first), error=True)
    assert "not a cursor" in agent.text("read_document", source=path, cursor="next", error=True)


def test_a_long_scan_is_read_only_as_far_as_the_reply_goes(bifolio, long_scan, tmp_path):
    def entries():  # The cache keeps one for each page that OCR has read.
        return sum(path.is_file() for path in tmp_path.rglob("*"))

    with Agent(bifolio, env={"XDG_CACHE_HOME": str(tmp_path)}) as agent:
        assert "counted 103" in agent.text("read_document", source=long_scan, at="p3-", max_tokens=80)
        after_one_reply = entries()
        assert "counted 112" in agent.text("read_document", source=long_scan, at="p3-")
        assert entries() - after_one_reply >= 8


def test_only_what_ocr_will_read_is_promised_to_it(agent, tmp_path):
    (page := tmp_path / "a.html").write_text(f"<!DOCTYPE html><html><body><p>{OPENING}</p></body></html>")
    about = agent.text("read_document", source=page, at="outline")
    assert "1 of them not read in full" in about and "OCR" not in about

    (mixed := tmp_path / "a.pdf").write_bytes(make_pdf([OPENING] * 150 + [scan_of(CLOSING)]))
    assert "1 of them to be read by OCR" in agent.text("read_document", source=mixed, max_tokens=500)
    assert "1 of them not read in full" in agent.text(
        "read_document", source=mixed, max_tokens=500, ocr="off"
    )


def test_paging_through_a_scan_misses_nothing(agent, long_scan):
    replies = list(agent.replies("read_document", source=long_scan, max_tokens=200))
    assert len(replies) > 1
    assert re.findall(r"counted (\d+)", "".join(replies)) == [str(n) for n in range(101, 113)]


def test_a_table_over_pages_is_one_csv_in_which_nothing_runs(bifolio, agent, tmp_path):
    rows = [["Buoy", "Drift", "Note"]] + [[f"B{n}", f"-{n}.5", f"=A{n}"] for n in range(1, 71)]
    table = Table(rows, colWidths=90, repeatRows=1, style=[("GRID", (0, 0), (-1, -1), 0.7, "black")])
    table.setStyle([("FONT", (0, 0), (-1, 0), "Helvetica-Bold")])
    SimpleDocTemplate(str(path := tmp_path / "buoys.pdf")).build([table])
    anchor = re.search(r"<!-- table (\S+) -->", bifolio.read(path, "--at", "p2"))[1]
    found = list(csv.reader(io.StringIO(agent.text("read_document", source=path, at=anchor, format="csv"))))
    assert found == [rows[0]] + [[buoy, drift, "'" + note] for buoy, drift, note in rows[1:]]


def test_a_sheet_is_read_by_range_and_its_header_repeats(agent, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Tide table"
    for row in [["Day", "Height"], *([f"d{n}", n] for n in range(2, 400))]:
        book.active.append(row)
    book.save(path := tmp_path / "tides.xlsx")
    assert agent.text("read_document", source=path, at="Tide table!A7:B8", format="csv") == "d7,7\nd8,8\n"
    replies = list(agent.replies("read_document", source=path, max_tokens=900))
    assert len(replies) > 2 and all("| Day | Height |" in reply for reply in replies)
    assert re.findall(r"\| d(\d+)", "".join(replies)) == [str(n) for n in range(2, 400)]
    hit = agent.text("search_documents", source=path, query='"d250"')
    assert "Tide table!A250:B250" in hit and "Day: d250 | Height: 250" in hit


def test_csv_holds_only_rows_and_its_cursor_comes_apart(agent, tmp_path):
    rows = [["Day", "Height"], *([f"d{n}", str(n)] for n in range(300))]
    (path := tmp_path / "tides.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    found, cursor, replies = [], None, 0
    while cursor or not replies:
        table, *remark = agent.call(
            "read_document", source=path, format="csv", max_tokens=500, cursor=cursor
        )["content"]
        header, *body = csv.reader(io.StringIO(table["text"]))
        assert header == rows[0]
        found, cursor, replies = found + body, remark and cursor_of(remark[0]["text"]), replies + 1
    assert found == rows[1:] and replies > 2


def test_the_range_of_an_oddly_named_sheet_is_accepted_as_printed(agent, tmp_path):
    book = openpyxl.Workbook()
    names = ["Bob's", "Bobs", "_US$_ <net> `x`", "in --> out", "R&D  !"]
    for number, name in enumerate(names):
        for row in [["Buoy", "Depth"], [f"buoy{number}", 7]]:
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book.save(path := tmp_path / "odd.xlsx")
    tables = re.findall(r"<!-- table (.*) -->", agent.text("read_document", source=path))
    for number, name in enumerate(names):
        hit = agent.text("search_documents", source=path, query=f"buoy{number}")
        as_in_excel = "'{}'!A2".format(name.replace("'", "''"))
        for at in [tables[number], re.search(r"1\. (.*!A2:B2)", hit)[1], as_in_excel]:
            assert f"buoy{number}" in agent.text("read_document", source=path, at=at), at


def test_document_text_never_becomes_markdown(bifolio, tmp_path):
    chance = random.Random(7)
    marks = [
        *"\\`*_[]()<>&|~$#!-+=:.1a é中",
        "  ",
        "](x)",
        "<!-- p9 -->",
        "&lt;",
        "<b>",
        "1. ",
        "```",
        "a@b.c",
        "\n",
    ]
    document, written = docx.Document(), []
    table = document.add_table(300, 1)
    paragraphs = [cell.paragraphs[0] for cell in table.columns[0].cells]
    paragraphs += [
        document.add_paragraph(style=chance.choice([None, "Heading 2", "List Bullet"])) for _ in range(900)
    ]
    for paragraph in paragraphs:
        for _ in range(chance.randint(1, 4)):
            run = paragraph.add_run("".join(chance.choices(marks, k=chance.randint(1, 5))))
            run.bold, run.italic, run.font.strike, run.font.superscript = (
                chance.random() < 0.25 for _ in range(4)
            )
            run.font.name = "Courier New" if chance.random() < 0.1 else None
        paragraph.add_run(chance.choice(["", "z"]))
    document.save(path := tmp_path / "marks.docx")
    for block in blocks_of(bifolio.tree(path)):
        written += [cell["text"] for cell in block.get("cells", [block])]

    markdown = bifolio.read(path, "--tables", "pipe")
    assert "<!-- p9" not in markdown
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    ours = "table|thead|tbody|tr|th|td|p|h2|ul|li|pre|code|b|i|s|em|strong|sup|br"
    text = re.sub(rf"</?({ours})( /)?>|<!-- (p\d|table \S+) -->", "", page)
    assert "<" not in text
    for entity, character in {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}.items():
        text = text.replace(entity, character)
    assert "".join(text.split()) == "".join("".join(written).split())


def test_search_ranks_a_mixed_folder_and_accounts_for_every_file(bifolio, agent, samples, handbook, tmp_path):
    for source in (samples.report, samples.locked, handbook):
        shutil.copy(source, tmp_path)
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/crew_list.txt").write_text("The mate is Zoë Okonkwo.\n")
    (tmp_path / "blob.bin").write_bytes(bytes(range(256)))
    reply = agent.text("search_documents", source=tmp_path, query="who is zoe okonkwo")
    source, anchor = re.search(r"1\. `(.+)` (\S+)", reply).groups()
    assert "Zoë" in agent.text("read_document", source=source, at=anchor)
    assert re.search(r"Searched 3 files.*skipped 2", reply) and "blob.bin" in reply and "password" in reply
    assert bifolio.run("search", "who is zoe okonkwo", tmp_path).stdout == reply
    pages = list(agent.replies("search_documents", source=handbook, query="channel", limit=100))
    assert len(set(re.findall(r"^\d+\. (p\S+)", "".join(pages), re.M))) == 360


def test_the_name_in_a_hit_opens_the_file_however_odd(agent, tmp_path):
    for name in [b"caf\xe9 #1.txt", b"two  spaces 100%.txt", "`東京`.txt".encode()]:
        (tmp_path / os.fsdecode(name)).write_text(FARES)
    names = re.findall(
        r"^\d\. `+ ?(.+?) ?`+ p1", agent.text("search_documents", source=tmp_path, query="pier"), re.M
    )
    assert len(names) == 3 and all(FARES in agent.text("read_document", source=name) for name in names)


def test_search_counts_only_the_pages_that_it_read(bifolio, samples):
    assert (
        "Searched 1 file, 0 pages"
        in bifolio.run("search", "ferry", samples.scan, "--ocr", "off", status=None).stdout
    )


def test_verify_gives_its_verdict_first_and_succeeds_only_when_exact(bifolio, samples):
    def verdict(quote, source, *options, status=1):
        return bifolio.run("verify", quote, source, *options, status=status).stdout

    assert re.match(r"EXACT p2\.2.*Traffic by route.*\n.*\nBoxes", verdict(CLOSING, samples.report, status=0))
    differs = verdict(OPENING.replace("412", "421"), samples.report)
    assert differs.startswith("DIFFERS p1.3") and '"421" where the document has "412"' in differs
    assert verdict("Penguins seldom visit the tropics", samples.report).startswith("NOT FOUND")
    assert verdict(FARES, samples.scan, "--ocr", "off").startswith("INCOMPLETE")
    assert "rests on OCR" in verdict("lost only nine days", samples.scan, status=0)


def test_compare_shows_only_the_change_across_formats(bifolio, agent, samples, handbook, tmp_path):
    report = bifolio.run("compare", samples.report, samples.edited).stdout
    assert "<del>412</del><ins>398</ins>" in report and "Fares" not in report
    assert "not compared" in bifolio.run("compare", samples.report, samples.scan, "--ocr", "off").stdout
    (copy := tmp_path / "handbook.txt").write_text(bifolio.read(handbook, "--format", "text"))
    assert agent.text("compare_documents", original=handbook, modified=copy).startswith("No changes")
    copy.write_text(copy.read_text().replace("boats", "ships"))
    replies = list(agent.replies("compare_documents", original=handbook, modified=copy))
    assert len(replies) > 1 and "".join(replies).count("<ins>ships</ins>") == 720


def test_no_output_passes_off_struck_words_as_live_or_an_exponent_as_digits(bifolio, agent, tmp_path):
    document = docx.Document()
    cells = document.add_table(2, 2).rows
    for cell, text in zip([*cells[0].cells, cells[1].cells[0]], ["Item", "Terms", "Safe"], strict=True):
        cell.text = text
    for paragraph in [cells[1].cells[1].paragraphs[0], document.add_paragraph()]:
        paragraph.add_run("The buyer shall ")
        paragraph.add_run("not").font.strike = True
        paragraph.add_run(" try 2")
        paragraph.add_run("128").font.superscript = True
    document.save(path := tmp_path / "terms.docx")

    spelled = "shall ~~not~~ try 2¹²⁸"
    assert bifolio.read(path, "--format", "text").count(spelled) == 2
    assert spelled in bifolio.read(path, "--format", "csv")
    assert bifolio.read(path, "--format", "chunks").count("shall ~~not~~ try 2<sup>128</sup>") == 2
    assert bifolio.run("search", "buyer", path).stdout.count(spelled) == 2
    for tool, key in [("recognize_text", "image"), ("nextpdf_extract_text", "pdf_path")]:
        assert json.dumps(agent.body(tool, **{key: path}), ensure_ascii=False).count("try 2¹²⁸") >= 2

    differs = bifolio.run("verify", "The buyer shall not try", path, status=1).stdout
    assert differs.startswith("DIFFERS") and 'the document strikes out "not"' in differs
    assert (
        'leaves out what the document strikes out: "not"' in bifolio.run("verify", "shall try", path).stdout
    )
    assert '"2128" where the document has "2¹²⁸"' in bifolio.run("verify", "2128", path, status=1).stdout


def test_compare_covers_headers_and_links(bifolio, tmp_path):
    for name, header in [("a", "Draft 1"), ("b", "Draft 2")]:
        document = docx.Document()
        document.sections[0].header.paragraphs[0].text = header
        document.add_paragraph(FARES)
        document.save(tmp_path / f"{name}.docx")
        (tmp_path / f"{name}.md").write_text(f"Pay [here](https://{name}.example).")
    report = bifolio.run("compare", tmp_path / "a.docx", tmp_path / "b.docx").stdout
    assert report.startswith("1 changed") and "Draft <del>1</del><ins>2</ins>" in report
    report = bifolio.run("compare", tmp_path / "a.md", tmp_path / "b.md").stdout
    assert "here, a link to <del>https://a.example</del><ins>https://b.example</ins>" in report


def test_compare_covers_stored_values_and_sheet_names_and_names_what_it_left_out(bifolio, tmp_path):
    for name, title, rate in [("a", "Plan", 0.044), ("b", "Actual", 0.036)]:
        book = openpyxl.Workbook()
        book.active.title = title
        for row in [["Loan", "Rate"], ["Boat", rate]]:
            book.active.append(row)
        book.active["B2"].number_format = "0.00"
        book.create_sheet("Secret").sheet_state = "hidden"
        book.save(tmp_path / f"{name}.xlsx")
    report = bifolio.run("compare", tmp_path / "a.xlsx", tmp_path / "b.xlsx").stdout
    assert "Actual!B2 (Boat / Rate): 0.04, stored as <del>0.044</del><ins>0.036</ins>" in report
    assert ": <del>Plan</del><ins>Actual</ins>" in report and '"Secret" is hidden' in report
    (copy := tmp_path / "a.csv").write_text("Loan,Rate\nBoat,0.04\n")
    report = bifolio.run("compare", tmp_path / "a.xlsx", copy).stdout
    assert "0.044" not in report and re.search("Not compared: .*stored values", report)


def test_the_rest_of_a_comparison_is_not_read_again(bifolio, handbook, tmp_path):
    def call(**more):
        """The reply, and how often the server reported progress in reading before it."""
        agent.send(
            rpc(
                "tools/call",
                {"name": "compare_documents", "arguments": files | more, "_meta": {"progressToken": 1}},
            )
        )
        steps = 0
        while "result" not in (message := agent.receive()):
            steps += 1
        return message["result"]["content"][0]["text"], steps

    files = {
        "original": str(write_pages(tmp_path / "a.pdf", 2)),
        "modified": str(handbook),
    }
    with Agent(bifolio, "--no-cache") as agent:
        first, steps = call(max_tokens=600)
        second, more_steps = call(max_tokens=600, cursor=cursor_of(first))
    assert steps > 0 and more_steps == 0 and "- added" in second
    with Agent(bifolio, "--no-cache") as agent:
        assert call(max_tokens=600, cursor=cursor_of(first))[0] == second


def test_view_draws_a_page_a_block_and_boxes(bifolio, agent, samples, handbook, tmp_path):
    def picture(source, **arguments):
        caption, image = agent.call("view_page", source=source, **arguments)["content"]
        return caption["text"], Image.open(io.BytesIO(base64.b64decode(image["data"])))

    page, block = picture(samples.report)[1], picture(samples.report, at="p1.3")[1]
    assert page.height == 1568 and block.width > 5 * block.height
    bifolio.run("view", samples.report, "--boxes", "--out", out := tmp_path / "boxes.png")
    assert Image.open(out).size == page.size and Image.open(out).tobytes() != page.tobytes()
    assert int(re.match(r"p(\d+) as printed", picture(handbook, at="section 29")[0])[1]) > 10
    assert "page" in agent.text("view_page", source=samples.report, at="p9", error=True)
