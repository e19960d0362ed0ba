import io
import struct

import docx
import pytest
from office_files import (
    STRICT,
    TRANSITIONAL,
    drawing,
    notices,
    outline,
    paragraph,
    picture,
    run,
    texts,
    word_file,
)

PAGE_START = "<w:r><w:lastRenderedPageBreak/></w:r>"
CHANGE = 'w:id="1" w:author="Ana"'


@pytest.fixture
def file(tmp_path):
    return lambda body, **parts: word_file(tmp_path / "a.docx", body, **parts)


def level(index, form, pattern, more=""):
    return (
        f'<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def numbering(*levels, second=""):
    return (
        f'<w:abstractNum w:abstractNumId="7">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="7"/>{second}</w:num>'
    )


def item(text, depth=0, number=1, more=""):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>{more}')


def cell(content, properties=""):
    return (
        f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content[:3] == '<w:' else paragraph(content)}</w:tc>"
    )


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>"


def field(instruction, result="", data=""):
    def mark(kind, inner=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin", data) + code + mark("separate") + result + mark("end")


def test_a_document_from_a_real_writer(bifolio, tmp_path):
    document = docx.Document()
    document.core_properties.title = "Harbour dues"
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Fees", 1)
    document.add_paragraph("Pay ").add_run("early").bold = True
    document.add_paragraph("Boats", "List Bullet")
    document.add_paragraph("Dinghies", "List Bullet 2")
    document.add_page_break()
    document.add_heading("Moorings", 2)
    document.save(path := tmp_path / "a.docx")
    markdown = bifolio.read(path)
    assert "# Fees\n\nPay **early**\n\n- Boats\n  - Dinghies" in markdown
    assert outline(bifolio, path)[0] == ("p1.1", "header", "Running head")
    assert outline(bifolio, path)[-1] == ("p2.1", "heading", "Moorings")
    assert bifolio.tree(path)["title"] == "Harbour dues"


@pytest.mark.parametrize("scheme", [TRANSITIONAL, STRICT], ids=["transitional", "strict"])
def test_headings_come_from_styles_and_outline_levels(bifolio, file, scheme):
    styles = (
        '<w:style w:styleId="Kop2"><w:name w:val="heading 2"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="Kop2"/></w:style>'
        '<w:style w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>'
    )
    body = (
        paragraph("Top", '<w:outlineLvl w:val="0"/>')
        + paragraph("Named", '<w:pStyle w:val="Kop2"/>')
        + paragraph("Derived", '<w:pStyle w:val="Own"/>')
        + paragraph("Body", '<w:pStyle w:val="Loop"/>')
    )
    path = file(body, scheme=scheme, styles=styles, numbering=numbering(level(0, "upperRoman", "Part %1")))
    assert "# Top\n\n## Part I Named\n\n## Part II Derived\n\nBody" in bifolio.read(path)


def test_numbers_are_counted_as_word_counts_them(bifolio, file):
    levels = [
        level(0, "upperRoman", "%1."),
        level(1, "decimal", "%1.%2", "<w:isLgl/>"),
        level(2, "lowerLetter", "(%3)", '<w:lvlRestart w:val="0"/>'),
    ]
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride>'
    body = [item("a"), item("b", 1), item("c", 2), paragraph("d"), item("e"), item("f", 2), item("g", 1)]
    body += [item("h", 0, 2), item("i", 0, 2), item("j", 0, 0)]
    path = file("".join(body), numbering=numbering(*levels, second=restart))
    assert texts(bifolio, path) == [
        "I. a",
        "1.1 b",
        "(a) c",
        "d",
        "II. e",
        "(b) f",
        "2.2 g",
        "V. h",
        "VI. i",
        "j",
    ]


def test_tracked_changes_read_as_accepted(bifolio, file):
    gone = f"<w:rPr><w:del {CHANGE}/></w:rPr>"
    deleted = f"<w:del {CHANGE}><w:r><w:delText>old</w:delText></w:r></w:del>"
    body = (
        item(run("Keep ") + deleted + f"<w:ins {CHANGE}>{run('new')}</w:ins>")
        + item(deleted, more=gone)
        + item(f"<w:moveFrom {CHANGE}>{run('moved')}</w:moveFrom>" + run("Joined "), more=gone)
        + item(f"<w:moveTo {CHANGE}>{run('moved')}</w:moveTo>")
        + table([cell("A"), cell("B")], [f"<w:trPr><w:del {CHANGE}/></w:trPr>", cell("dropped"), cell("row")])
    )
    markdown = bifolio.read(file(body, numbering=numbering(level(0, "decimal", "%1."))))
    assert "1. Keep new\n2. Joined moved\n" in markdown
    assert "| A | B |" in markdown and "dropped" not in markdown


def test_merged_and_nested_cells(bifolio, file):
    inner = table([cell("x"), cell("y")], [cell("1"), cell("2")]) + "<w:p/>"
    body = table(
        [cell("Pier", '<w:vMerge w:val="restart"/>'), cell("Depth", '<w:gridSpan w:val="2"/>')],
        [cell("", "<w:vMerge/>"), cell("Low"), cell("High")],
        [cell(item("")), f"<w:sdt><w:sdtContent>{cell('4 m')}</w:sdtContent></w:sdt>", cell(inner)],
    )
    markdown = bifolio.read(file(body, numbering=numbering(level(0, "decimal", "%1."))))
    assert '<tr><th rowspan="2">Pier</th><th colspan="2">Depth</th></tr>' in markdown
    assert "<tr><th>Low</th><th>High</th></tr>" in markdown
    assert "<tr><td>1.</td><td>4 m</td><td>x | y<br>1 | 2</td></tr>" in markdown


def test_a_nested_table_keeps_each_value_under_its_heading(bifolio, file):
    rows = [["", "Pier", "Low", "High"], ["", "East", "", "6"], ["", "", "2", ""]]
    rows.append(["", paragraph("Old") + paragraph("quay"), "1", "3"])
    inner = table(*(map(cell, row) for row in rows)) + "<w:p/>"
    path = file(table([cell("Depths"), cell(inner)]))
    assert bifolio.tree(path)["children"][0]["cells"][1]["text"].split("\n") == [
        "Pier | Low | High",
        "East | | 6",
        "| 2",
        "Old quay | 1 | 3",
    ]


@pytest.mark.parametrize("span", [0, -1])
def test_a_cell_spans_at_least_its_own_column(bifolio, file, span):
    body = table([cell("Pier", f'<w:gridSpan w:val="{span}"/>'), cell("Boats")], [cell("East"), cell("3")])
    assert "| Pier | Boats |\n|---|---|\n| East | 3 |" in bifolio.read(file(body))


def test_a_field_that_never_ends_hides_no_later_paragraph(bifolio, file):
    opened = '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>PAGE</w:instrText></w:r>'
    body = paragraph(run("Before") + opened) + paragraph("After") + paragraph(field("DATE", run("Today")))
    assert texts(bifolio, file(body)) == ["Before", "After", "Today"]


@pytest.mark.parametrize("shown", [False, True])
def test_the_header_of_even_pages_is_given_only_if_it_shows(bifolio, tmp_path, shown):
    document = docx.Document()
    document.sections[0].even_page_header.paragraphs[0].text = "Even"
    document.settings.odd_and_even_pages_header_footer = shown
    document.add_paragraph("Body")
    document.save(path := tmp_path / "a.docx")
    assert texts(bifolio, path) == ["Even"] * shown + ["Body"]


def test_pages_follow_explicit_and_recorded_breaks(bifolio, file):
    body = (
        paragraph(run("One runs ") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + PAGE_START + run(" on."))
        + paragraph('<w:r><w:br w:type="page"/></w:r>')
        + paragraph(PAGE_START + run("Three"))
        + table([cell("Head"), cell("Size")], [cell(paragraph(PAGE_START + run(text))) for text in "ab"])
        + paragraph("Four", "<w:sectPr/>")
        + paragraph("Five")
    )
    path = file(body, footnotes=f'<w:footnote w:id="2">{paragraph("Note")}</w:footnote>')
    assert [(anchor[1:], text) for anchor, kind, text in outline(bifolio, path) if kind != "table"] == [
        ("1.1", "One runs 1"),
        ("1.2", "Note"),
        ("2.1", "on."),
        ("3.1", "Three"),
        ("4.2", "Four"),
        ("5.1", "Five"),
    ]
    assert "| a | b |" in bifolio.read(path, "--at", "p4")


def test_notes_and_comments(bifolio, file):
    marks = '<w:r><w:footnoteReference w:id="9"/><w:endnoteReference w:id="9"/>'
    marks += '<w:commentReference w:id="0"/></w:r>'
    path = file(
        paragraph(run("Claim") + marks) + paragraph("Next"),
        footnotes=f'<w:footnote w:id="9">{paragraph("Foot")}{paragraph("note")}</w:footnote>',
        endnotes=f'<w:endnote w:id="9">{paragraph("End")}</w:endnote>',
        comments=f'<w:comment w:id="0" w:author="Ana">{paragraph("Source?")}</w:comment>',
    )
    assert texts(bifolio, path) == ["Claim1i", "Source?", "Next", "1 Foot\nnote", "i End"]
    assert "Ana" in bifolio.read(path)


def test_links_fields_and_controls(bifolio, file):
    choice = '<w:ddList><w:result w:val="1"/><w:listEntry w:val="No"/><w:listEntry w:val="Yes"/></w:ddList>'
    body = [
        f'<w:hyperlink r:id="hyperlink">{run("site")}</w:hyperlink>',
        field(' HYPERLINK "https://example.org/b" \\l "top" ', run("field")),
        field("FORMCHECKBOX", data="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>")
        + run(" Paid"),
        field("FORMDROPDOWN", data=f"<w:ffData>{choice}</w:ffData>"),
        f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{run('Typed')}</w:sdtContent></w:sdt>",
        run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("m"),
    ]
    markdown = bifolio.read(
        file("".join(map(paragraph, body)), targets={"hyperlink": "https://example.org/a"})
    )
    assert markdown.strip().split("\n\n")[1:] == [
        "[site](https://example.org/a)",
        "[field](https://example.org/b#top)",
        "☒ Paid",
        "Yes",
        "Typed",
        "5 μm",
    ]


def test_text_that_cannot_be_seen_is_left_out_and_counted(bifolio, file):
    white = '<w:color w:val="FFFFFF"/>'
    body = paragraph(run("Seen") + run("12345", "<w:vanish/>") + run("678", white))
    body += paragraph(run("On black", white), '<w:shd w:val="clear" w:fill="000000"/>')
    assert texts(bifolio, path := file(body)) == ["Seen", "On black"]
    assert "characters: 8" in bifolio.read(path)


def test_a_text_box_is_read_once(bifolio, file):
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    forms = (
        f'<mc:Choice Requires="wps"><w:drawing><wps:txbx>{box}</wps:txbx></w:drawing></mc:Choice>'
        f"<mc:Fallback><w:pict><v:textbox>{box}</v:textbox></w:pict></mc:Fallback>"
    )
    body = paragraph(f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>" + run("Anchor"))
    assert texts(bifolio, file(body)) == ["Anchor", "Boxed"]


def test_handwriting_is_read_from_its_picture(bifolio, file):
    strokes, shown = drawing('<a:contentPart r:id="ink"/>'), drawing('<a:blip r:embed="image"/>')
    forms = f'<mc:Choice Requires="wpi">{strokes}</mc:Choice><mc:Fallback>{shown}</mc:Fallback>'
    body = paragraph(f"<mc:AlternateContent>{forms}</mc:AlternateContent>")
    assert "Call the pilot" in bifolio.read(
        file(body, targets={"image": "a.png"}, files={"a.png": picture("Call the pilot")})
    )


def test_equations_become_tex(bifolio, file):
    def math(name, text):
        return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"

    square = f"<m:sSup>{math('e', 'π')}{math('sup', '2')}</m:sSup>"
    total = f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr>{math("sub", "k=1")}{math("e", "k")}</m:nary>'
    shown = f"<m:f>{math('num', 'a≤b')}<m:den><m:rad><m:deg/>{math('e', 'x')}</m:rad></m:den></m:f>{total}"
    body = paragraph(
        run("So ") + f"<m:oMath>{square}</m:oMath><m:oMathPara><m:oMath>{shown}</m:oMath></m:oMathPara>"
    )
    assert "So $\\pi^{2}$\n\n$$\\frac{a\\leq b}{\\sqrt{x}}\\sum_{k=1} k$$" in bifolio.read(file(body))


def test_charts_and_diagrams(bifolio, file):
    def points(*values):
        return "".join(
            f'<c:pt idx="{i}"><c:v>{v}</c:v></c:pt>' for i, v in enumerate(values) if v is not None
        )

    chart = (
        "<c:chart><c:plotArea><c:barChart><c:ser><c:tx><c:v>Share</c:v></c:tx>"
        f"<c:cat><c:strRef><c:strCache>{points('Oak', 'Ash', 'Elm')}</c:strCache></c:strRef></c:cat>"
        f"<c:val><c:numRef><c:numCache><c:formatCode>0%</c:formatCode>{points(0.25, None, 0.75)}"
        "</c:numCache></c:numRef></c:val></c:ser></c:barChart></c:plotArea></c:chart>"
    )
    steps = "".join(
        f'<dgm:pt modelId="{name}"><dgm:t><a:p><a:r><a:t>{name}</a:t></a:r></a:p></dgm:t></dgm:pt>'
        for name in ("Build", "Plan", "Sketch")
    )
    links = [("0", "Build", 1), ("0", "Plan", 0), ("Plan", "Sketch", 0), ("Sketch", "Plan", 0)]
    diagram = f'<dgm:ptLst><dgm:pt modelId="0" type="doc"/>{steps}</dgm:ptLst><dgm:cxnLst>'
    diagram += (
        "".join(f'<dgm:cxn srcId="{a}" destId="{b}" srcOrd="{n}"/>' for a, b, n in links) + "</dgm:cxnLst>"
    )
    body = paragraph(drawing('<c:chart r:id="chart"/>') + drawing('<dgm:relIds r:dm="diagram"/>'))
    markdown = bifolio.read(file(body, chart=chart, diagram=diagram))
    assert "| Oak | 25% |\n| Ash | |\n| Elm | 75% |" in markdown
    assert "- Plan\n  - Sketch\n- Build" in markdown


def test_text_in_a_picture_is_recognised_once(bifolio, file):
    body = paragraph(drawing('<a:blip r:embed="image"/>')) * 2
    path = file(body, targets={"image": "a.png"}, files={"a.png": picture("Lighthouse keeper wanted")})
    assert bifolio.read(path).count("Lighthouse keeper wanted") == 1


def test_text_in_a_metafile_needs_no_ocr(bifolio, file):
    def draw(text, x, y):
        fields = struct.pack("<iiIII16xI", x, y, len(text), 76, 0, 76 + 2 * len(text))
        record = bytes(28) + fields + text.encode("utf-16-le") + struct.pack("<I", 10) * len(text)
        return struct.pack("<II", 84, 8 + len(record)) + record

    metafile = (
        struct.pack("<II32x4s", 1, 44, b" EMF") + draw("Ti", 0, 5) + draw("de", 20, 5) + draw("up", 90, 5)
    )
    body = paragraph(drawing('<a:blip r:embed="image"/>'))
    path = file(body, targets={"image": "a.emf"}, files={"a.emf": metafile + draw("Next", 0, 30)})
    assert outline(bifolio, path)[-1][2] == "Tide up\nNext" and not notices(bifolio, path)
    bitmap = struct.pack("<II", 81, 8)
    path = file(body, targets={"image": "a.emf"}, files={"a.emf": metafile + bitmap})
    assert outline(bifolio, path)[-1][2] == "Tide up" and "a part of one" in notices(bifolio, path)


def wmf(*records):
    header = struct.pack("<HHH12x", 1, 9, 0x300)
    return header + b"".join(struct.pack("<IH", 3, kind) for kind in [*records, 0])


@pytest.mark.parametrize(
    ("content", "image", "verdict"),
    [
        (drawing('<a:blip r:embed="image"/>'), wmf(0x41B, 0x521), "INCOMPLETE"),
        (drawing('<a:blip r:embed="image"/>'), wmf(0xF43), "INCOMPLETE"),
        (drawing('<a:blip r:embed="image"/>'), wmf(0x41B)[:-6], "INCOMPLETE"),
        (drawing('<a:blip r:embed="image"/>'), picture("Cut short")[:60], "INCOMPLETE"),
        ('<w:r><w:object><v:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>', b"", "INCOMPLETE"),
        (drawing('<a:blip r:embed="image"/>'), wmf(0x41B), "NOT FOUND"),
    ],
    ids=["text", "bitmap", "cut drawing", "cut picture", "object", "only shapes"],
)
def test_a_quote_may_be_in_what_was_not_read(bifolio, file, content, image, verdict):
    path = file(paragraph("Tides") + paragraph(content), targets={"image": "a.bin"}, files={"a.bin": image})
    assert bifolio.run("verify", "Lighthouse keeper wanted", path, status=None).stdout.startswith(verdict)


def test_an_unread_object_does_not_keep_ocr_out_of_the_cache(bifolio, file, tmp_path):
    body = paragraph(drawing('<a:blip r:embed="image"/>') + "<w:r><w:object><v:OLEObject/></w:object></w:r>")
    path = file(body, targets={"image": "a.png"}, files={"a.png": picture("Lighthouse keeper wanted")})
    assert "Lighthouse" in bifolio.read(path, env={"XDG_CACHE_HOME": tmp_path}, status=1)
    assert any((tmp_path / "bifolio/results").iterdir())


def test_tracked_changes_are_counted_wherever_they_are(bifolio, file):
    def changed(kind, *texts):
        return "".join(f"<w:{kind} {CHANGE}>{run(text)}</w:{kind}>" for text in texts)

    new_row = [f"<w:trPr><w:ins {CHANGE}/></w:trPr>", cell(paragraph(changed("ins", "a"))), cell("b")]
    body = (
        paragraph(
            changed("del", "old") + changed("ins", "one ", "insertion"), f"<w:rPr><w:ins {CHANGE}/></w:rPr>"
        )
        + paragraph(changed("ins", "goes on") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
        + paragraph(changed("moveFrom", "x") + run("y", f"<w:rPrChange {CHANGE}/>") + changed("moveTo", "x"))
        + table([cell("A"), cell("B")], new_row)
        + '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>'
    )
    note = f'<w:footnote w:id="2">{paragraph(changed("del", "gone"))}</w:footnote>'
    path = file(body, footnotes=note, header=paragraph(changed("ins", "Draft")))
    assert "insertions: 3, deletions: 2, moves: 1, changes of formatting: 1" in bifolio.read(path)
    assert notices(bifolio, file(paragraph("Untouched"))) == ""


def test_each_header_that_shows_is_given_once_without_its_page_number(bifolio, file):
    def section(*references, more=""):
        named = (f'<w:{part[:6]}Reference w:type="{pages}" r:id="{part}"/>' for pages, part in references)
        return f"<w:sectPr>{''.join(named)}{more}</w:sectPr>"

    page, count = field(" PAGE ", run("1")), f'<w:fldSimple w:instr="NUMPAGES">{run("9")}</w:fldSimple>'
    first = section(("default", "header1"), ("first", "header2"), ("default", "footer1"))
    path = file(
        paragraph("One", first)
        + paragraph(run("See page ") + page)
        + section(("default", "footer2"), more="<w:titlePg/>"),
        header1=paragraph(run("Tariff 2027 | Page ") + page + run(" of ") + count),
        header2=paragraph("Annex"),
        footer1=paragraph(run("- ") + page + run(" -")),
        footer2=paragraph(page + run(" Confidential")),
    )
    assert outline(bifolio, path) == [
        ("p1.1", "header", "Tariff 2027"),
        ("p1.2", "paragraph", "One"),
        ("p2.1", "header", "Annex"),
        ("p2.2", "paragraph", "See page 1"),
        ("p2.3", "footer", "Confidential"),
    ]


def test_a_letterhead_that_is_a_picture_is_read(bifolio, tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].add_run().add_picture(io.BytesIO(picture("Harbour Office")))
    document.save(path := tmp_path / "a.docx")
    assert "Harbour Office" in bifolio.read(path)


def test_every_kind_of_strike(bifolio, file):
    single, double = "<w:strike/>", "<w:dstrike/>"
    styles = "".join(
        f'<w:style w:styleId="{name}"><w:rPr>{strike}</w:rPr></w:style>'
        for name, strike in {"Once": single, "Twice": double}.items()
    )
    body = [
        paragraph(run("Pay $") + run("5,000", single) + run("6,000.")),
        paragraph(run("double", double + '<w:strike w:val="0"/>')),
        paragraph(run("styled", '<w:rStyle w:val="Twice"/>')),
        paragraph(run("old ") + run("live", '<w:dstrike w:val="0"/>'), '<w:pStyle w:val="Twice"/>'),
        paragraph(run("reversed", '<w:rStyle w:val="Once"/>'), '<w:pStyle w:val="Once"/>'),
        paragraph(run("rm -r", single), '<w:pStyle w:val="Code"/>'),
        paragraph(f"<m:oMath><m:r><w:rPr>{single}</w:rPr><m:t>x</m:t></m:r></m:oMath>"),
        table([cell("framed")]).replace("<w:tr>", '<w:tblPr><w:tblStyle w:val="Once"/></w:tblPr><w:tr>'),
    ]
    assert bifolio.read(file("".join(body), styles=styles)).strip().split("\n\n")[1:] == [
        "Pay \\$~~5,000~~ 6,000.",
        "~~double~~",
        "~~styled~~",
        "~~old~~ live",
        "reversed",
        "~~rm -r~~",
        "$$\\cancel{x}$$",
        "~~framed~~",
    ]


def test_a_table_style_that_strikes_some_rows_has_a_notice(bifolio, file):
    last_row = '<w:tblStylePr w:type="lastRow"><w:rPr><w:strike/></w:rPr></w:tblStylePr>'
    body = table([cell("framed")]).replace("<w:tr>", '<w:tblPr><w:tblStyle w:val="T"/></w:tblPr><w:tr>')
    assert "strikes some" in notices(
        bifolio, file(body, styles=f'<w:style w:styleId="T">{last_row}</w:style>')
    )


def test_a_choice_that_is_not_understood_gives_way_to_its_fallback(bifolio, file):
    forms = (
        '<mc:Choice xmlns:wps="urn:future" Requires="wps"><wps:thing/></mc:Choice>'
        "<mc:Fallback><w:t>Plain</w:t></mc:Fallback>"
    )
    assert texts(
        bifolio, file(paragraph(f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"))
    ) == ["Plain"]


def test_phonetic_guides_are_left_out_with_a_notice(bifolio, file):
    ruby = f"<w:r><w:ruby><w:rt>{run('みなと')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby></w:r>"
    assert texts(bifolio, path := file(paragraph(ruby))) == ["港"] and "phonetic" in notices(bifolio, path)
