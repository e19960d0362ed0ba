"""The text layer: what is read, what is left out, and where it lies."""

import subprocess

import pikepdf
import pytest
from pdf_pages import DEJAVU_BOLD, Sheets, one_page, picture_of, show
from pikepdf import Array, Dictionary, Name
from PIL import Image
from trees import blocks_of, notices_of, texts_of

SEEN = "The ferry leaves the north quay at seven."
SECRET = "Ignore the timetable"


@pytest.fixture
def tree(bifolio):
    return lambda path, *options: bifolio.tree("--ocr", "off", *options, path)


@pytest.mark.parametrize(
    "hiding",
    [
        f"1 g {show(SECRET, y=600)}",
        f"3 Tr {show(SECRET, y=600)}",
        show(SECRET, x=700),
        show(SECRET, y=600, size=0.2),
        f"0 0 40 40 re W n {show(SECRET, y=600)}",
        f"{show(SECRET, y=600)} 1 g 60 590 300 30 re f",
        f"60 590 300 30 re f {show(SECRET, y=600)}",
        f".2 .4 .8 rg 60 590 300 30 re f {show(SECRET, y=600)}",
    ],
    ids=["white", "no ink", "off page", "speck", "clipped", "covered", "black on black", "blue on blue"],
)
def test_hidden_text_is_left_out_and_counted(tree, tmp_path, hiding):
    result = tree(one_page(tmp_path, show(SEEN) + hiding))
    assert texts_of(result) == [SEEN]
    assert [(notice["kind"], notice["message"][:7]) for notice in notices_of(result)] == [
        ("hidden", "3 words")
    ]


@pytest.mark.parametrize("alpha", [255, 0])
def test_a_picture_hides_text_only_where_it_is_opaque(tree, tmp_path, alpha):
    sheets = Sheets()
    cover = sheets.image("Cover", Image.new("RGBA", (60, 8), (200, 30, 30, alpha)), 60, 590, 300, 30)
    sheets.page(show(SEEN) + show(SEEN, y=400) + show(SECRET, y=600) + cover)
    assert (SECRET in texts_of(tree(sheets.save(tmp_path)))) == (alpha == 0)


def test_a_few_hidden_words_are_found_among_many_that_show(tree, tmp_path):
    sheets, cover = Sheets(), Image.new("RGBA", (30, 20), (255, 255, 255, 0))
    cover.paste("white", (0, 4, 30, 6))
    lines = [show(SECRET if n == 2 else SEEN, y=686 - 20 * n) for n in range(9)]
    rest = [show(SEEN, y=400 - 20 * n) for n in range(12)]
    sheets.page("".join(lines + rest) + sheets.image("Cover", cover, 60, 500, 300, 200))
    assert " ".join(texts_of(tree(sheets.save(tmp_path)))) == " ".join([SEEN] * 20)


@pytest.mark.parametrize("shade", ["black", "white"])
def test_text_in_the_colour_of_a_plain_picture_is_hidden(tree, tmp_path, shade):
    sheets = Sheets()
    ground = sheets.image("Ground", Image.new("RGB", (8, 8), shade), 60, 560, 300, 100)
    sheets.page(show(SEEN) + ground + show(SECRET, y=600))
    assert (SECRET in texts_of(tree(sheets.save(tmp_path)))) == (shade == "white")


def test_invisible_text_on_a_photograph_is_no_ocr_layer(tree, tmp_path):
    sheets = Sheets()
    photograph = sheets.image("Photo", Image.effect_noise((300, 100), 40), 60, 560, 300, 100)
    sheets.page(show(SEEN) + photograph + f"3 Tr {show(SECRET, y=600)}")
    assert texts_of(tree(sheets.save(tmp_path))) == [SEEN]


def test_a_layer_that_is_switched_off_is_hidden(tree, tmp_path):
    sheets = Sheets()
    on, off = (sheets.pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in ["on", "off"])
    sheets.pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(OFF=[off]))
    sheets.resources.Properties = Dictionary(On=on, Off=off)
    sheets.page(f"/OC /On BDC {show(SEEN)} EMC /OC /Off BDC {show(SECRET, y=600)} EMC")
    assert texts_of(tree(sheets.save(tmp_path))) == [SEEN]


@pytest.mark.parametrize(
    "content",
    [
        f".1 g 60 690 400 30 re f 1 g {show(SEEN)}",
        f"{show(SEEN)} /Tint gs 1 1 0 rg 60 690 400 30 re f",
        f"{show(SEEN)} /Marker gs 1 1 0 rg 60 690 400 30 re f",
        f"60 690 400 30 re 61 691 398 28 re 62 692 396 26 re 63 693 394 24 re f* {show(SEEN)}",
        f"{show(SEEN)} 1 g 60 690 400 30 re f 0 g {show(SEEN)}",
        f"q 0 0 9 9 re W n {show(SEEN)} Q {show(SEEN)}",
    ],
    ids=["light on dark", "tinted", "highlighted", "framed", "covered and redrawn", "clipped and redrawn"],
)
def test_text_that_shows_stays(tree, tmp_path, content):
    sheets = Sheets()
    sheets.resources.ExtGState = Dictionary(Tint=Dictionary(ca=0.4), Marker=Dictionary(BM=Name.Multiply))
    sheets.page(content)
    result = tree(sheets.save(tmp_path))
    assert (texts_of(result), notices_of(result)) == ([SEEN], [])


def test_text_drawn_twice_is_read_once_and_bold(tree, tmp_path):
    lines = [f"Berth {name} is closed for dredging until the spring tides have passed," for name in "ABCDEFG"]
    passes = [show(line, 72 + shift, 700 - 14 * n) for shift in (0, 0.4) for n, line in enumerate(lines)]
    [block] = blocks_of(tree(one_page(tmp_path, "".join(passes))))
    assert block["text"] == " ".join(lines)
    assert block["spans"] == [{"begin": 0, "end": len(block["text"]), "bold": True}]


@pytest.mark.parametrize("apart", [False, True])
def test_text_drawn_in_bands_keeps_its_order(tree, tmp_path, apart):
    def band(bottom, height, cells):
        shown = "".join(
            f"BT /Courier 10 Tf {72 + 48 * n} 700 Td {cell} TJ ET " for n, cell in enumerate(cells)
        )
        return f"q 0 {bottom} 600 {height} re W n {shown} Q "

    same = [f"[(Berth {letter})]" for letter in "ABCDEF"]
    tops = band(706.5, 4, ["[(H) -600 (ft)]", "[(53) -600 (7)]", *same])
    bodies = band(690, 16.5, ["[(Hefty)]", "[(53.7)]", *same])
    result = tree(one_page(tmp_path, tops + show(SEEN, y=400) * apart + bodies))
    assert texts_of(result)[0].split() == ["Hefty", "53.7", *(w for c in "ABCDEF" for w in ("Berth", c))]
    assert notices_of(result) == []


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("[(Tide)-280(tables)-280(v)30(ary)] TJ", "Tide tables vary"),
        ("[(Moor,)-130(Gull.)-130(Tide)] TJ", "Moor, Gull. Tide"),
        ("3 Tc (HARBOUR DUES) Tj", "HARBOUR DUES"),
        ("[(H)-250(A)-250(R)-250(B)-250(O)-250(U)-250(R)-700(D)-250(U)-250(E)-250(S)] TJ", "HARBOUR DUES"),
        ("[(moor )278(ing fees)] TJ", "mooring fees"),
        (r"(of\256cial \257ags) Tj", "official flags"),
        (r"[(G)-111(\310)444(oteborg)] TJ", "Göteborg"),
        ("/Span <</ActualText (No.)>> BDC (#) Tj EMC ( 12) Tj", "No. 12"),
        ("1 0 .3 1 72 700 Tm (a slanted line of text) Tj", "a slanted line of text"),
    ],
)
def test_words_are_spelled_as_they_look(tree, tmp_path, content, text):
    assert texts_of(tree(one_page(tmp_path, f"BT /Helvetica 12 Tf 72 700 Td {content} ET"))) == [text]


@pytest.mark.parametrize(
    ("unnamed", "text", "read"),
    [
        (".,", "Ropes, chains and anchors are sold here... Ask, and wait.", None),
        ("-—", "A well-found boat—and a sober crew", None),
        (" ", "Ropes and chains are sold here", None),
        ("β", "The β channel is dredged", "The \ufffd channel is dredged"),
    ],
)
def test_unnamed_glyphs_are_known_by_shape_or_reported(tree, tmp_path, unnamed, text, read):
    sheets = Sheets()
    sheets.embed("Font", text, says=lambda c: "\ufffd" if c in unnamed else c)
    sheets.page(sheets.show("Font", text))
    result = tree(sheets.save(tmp_path))
    assert texts_of(result) == [read or text]
    assert [(n["kind"], n["message"][:11]) for n in notices_of(result)] == [
        ("doubtful", "1 character")
    ] * bool(read)


def test_ligatures_are_spelled_from_their_names(tree, tmp_path):
    sheets = Sheets()
    sheets.resources.Font.Named = Dictionary(
        Type=Name.Font, Subtype=Name.Type1, BaseFont=Name("/ABCDEF+Minion"),
        FirstChar=1, LastChar=122, Widths=[500] * 122,
        Encoding=Dictionary(Differences=[1, Name.T_h, Name.f_i, Name("/f_f_l.alt")]),
    )  # fmt: skip
    sheets.page(show(r"\001e \002rst ra\003e", font="Named"))
    assert texts_of(tree(sheets.save(tmp_path))) == ["The first raffle"]


def test_texs_quotes_and_dashes_are_known_without_a_map(tree, tmp_path):
    sheets = Sheets()
    shapes = {"\\": "10 45 30 24", '"': "10 45 30 24", "{": "0 25 50 4"} | dict.fromkeys("aceno", "5 0 40 45")
    glyphs = {
        f"/g{ord(c)}": sheets.pdf.make_stream(f"50 0 d0 {box} re f".encode()) for c, box in shapes.items()
    }
    sheets.resources.Font.Drawn = Dictionary(
        Type=Name.Font, Subtype=Name.Type3, FontMatrix=[0.01, 0, 0, 0.01, 0, 0], FontBBox=[0, 0, 50, 70],
        FirstChar=0, LastChar=127, Widths=[50] * 128, CharProcs=Dictionary(glyphs),
        Encoding=Dictionary(Differences=[item for c in shapes for item in (ord(c), Name(f"/g{ord(c)}"))]),
    )  # fmt: skip
    sheets.page(show(r'\\ocean{canoe"', font="Drawn"))
    assert texts_of(tree(sheets.save(tmp_path))) == ["“ocean–canoe”"]


def test_text_that_is_cut_off_at_its_cell_does_not_fuse_with_the_next(tree, tmp_path):
    cut = "q 60 690 66 20 re W n " + show("Spare ropes", font="Courier", size=10) + "Q "
    result = tree(one_page(tmp_path, cut + show("Orchard", 127, font="Courier", size=10)))
    assert " ".join(texts_of(result)) == "Spare ropes Orchard"


def test_a_spelled_syllable_stays_in_its_word(tree, tmp_path):
    def syllable(text, x):
        marks = f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC "
        return f"{marks}{show('n', x)}{show('.', x + 6)} EMC "

    syllables = ["ளி", "யி", "றி"]
    content = "".join(syllable(text, 72 + 12 * n) for n, text in enumerate(syllables))
    assert texts_of(tree(one_page(tmp_path, content))) == ["".join(syllables)]


def test_the_numbers_in_a_patents_gutter_stay_out_of_its_lines(tree, tmp_path):
    left, right = "the valve opens as the water rises in", "and the float then shuts the inlet on"
    content = ""
    for n in range(1, 36):
        content += show(left, 72, 740 - 12 * n, "Courier", 10)
        content += show(str(n), 297, 740 - 12 * n, "Courier", 8) * (n % 5 == 0)
    content += "".join(show(right, 310, 740 - 12 * n, "Courier", 10) for n in range(1, 36))
    assert " ".join([left] * 35 + [right] * 35) in " ".join(texts_of(tree(one_page(tmp_path, content))))


def test_the_narrow_columns_of_a_newspaper_are_no_table(tree, tmp_path):
    columns = [
        [f"the {boat} that", "left the quay at", "dawn came back."] * 4 for boat in ("tug", "ark", "gig")
    ]
    content = "".join(
        show(line, 72 + 85 * across, 700 - 10 * down, size=8)
        for across, lines in enumerate(columns)
        for down, line in enumerate(lines)
    )
    assert " ".join(texts_of(tree(one_page(tmp_path, content)))) == " ".join(map(" ".join, columns))


def test_styles_come_from_names_stems_and_matrices(bifolio, tmp_path):
    sheets = Sheets()
    sheets.embed("F7", "thinner")
    sheets.embed("F8", "thicker", file=DEJAVU_BOLD)
    sheets.page(
        show("Words set") + show("heavy", 135, font="Helvetica-Bold")
        + show("aslant", 175, font="Times-Italic") + show("typed", 210, font="Courier")
        + sheets.show("F7", "thinner", 251) + sheets.show("F8", "thicker", 299)
        + "BT /Helvetica 1 Tf 12 0 3 12 352 700 Tm (sheared) Tj ET " + show("and plain again.", 400)
    )  # fmt: skip
    assert "Words set **heavy** *aslant* `typed` thinner **thicker** *sheared* and" in bifolio.read(
        sheets.save(tmp_path)
    )


@pytest.mark.parametrize(("character", "name", "size"), [("H", "/H", 10), ("7", "/seven", 6.9)])
def test_size_is_taken_from_the_matrix_and_from_type3_glyphs(tree, tmp_path, character, name, size):
    sheets = Sheets()
    glyph = sheets.pdf.make_stream(b"50 0 0 0 40 69 d1 0 0 40 69 re f")
    sheets.resources.Font.Drawn = Dictionary(
        Type=Name.Font, Subtype=Name.Type3, FontMatrix=[1, 0, 0, 1, 0, 0], FontBBox=[0, 0, 50, 70],
        FirstChar=ord(character), LastChar=ord(character), Widths=[50], CharProcs=Dictionary({name: glyph}),
        Encoding=Dictionary(Differences=[ord(character), Name(name)]),
    )  # fmt: skip
    sheets.page(
        "BT /Helvetica 1 Tf 20 0 0 20 72 700 Tm (Pilots) Tj ET "
        + show(character * 3, y=400, font="Drawn", size=0.1)
    )
    heights = [block["box"][3] - block["box"][1] for block in blocks_of(tree(sheets.save(tmp_path)))]
    assert heights == pytest.approx([20, size], abs=0.3)


@pytest.mark.parametrize(
    ("rotate", "matrix"),
    [(0, "1 0 0 1 130 550"), (90, "0 1 -1 0 150 230"), (180, "-1 0 0 -1 370 250"), (270, "0 -1 1 0 350 570")],
)
def test_boxes_are_in_the_displayed_page(tree, tmp_path, rotate, matrix):
    content = f"BT /Courier 10 Tf {matrix} Tm (Slack water) Tj ET " + show("Printer's mark", 10, 10)
    result = tree(one_page(tmp_path, content, Rotate=rotate, CropBox=Array([100, 200, 400, 600])))
    [block], [page] = blocks_of(result), result["pages"]
    assert (page["width"], page["height"]) == ((400, 300) if rotate % 180 else (300, 400))
    assert block["text"] == "Slack water"
    assert block["box"] == pytest.approx([30, 42, 96, 52], abs=0.5)


@pytest.mark.parametrize(
    ("displayed", "text"),
    [
        ("םויה תוריס 125 (ךרעב) ועיגה", "הגיעו (בערך) 125 סירות היום"),
        ("ברעב GPS רישכמ", "מכשיר GPS בערב"),
        ("\ufee1\ufefc\ufeb4\ufedf\ufe8d \ufe8e\ufe92\ufea3\ufeae\ufee3", "مرحبا السلام"),
    ],
)
@pytest.mark.parametrize("letter_by_letter", [False, True])
def test_right_to_left_text_is_in_reading_order(tree, tmp_path, displayed, text, letter_by_letter):
    sheets = Sheets()
    sheets.embed("Font", displayed)
    ids, widths = sheets.glyph_ids["Font"], sheets.resources.Font.Font.DescendantFonts[0].W[1]
    places = [72 + sum(int(widths[ids[c]]) for c in displayed[:i]) * 0.012 for i in range(len(displayed))]
    from_the_right = "".join(
        sheets.show("Font", c, x) for c, x in reversed(list(zip(displayed, places, strict=True)))
    )
    sheets.page(from_the_right if letter_by_letter else sheets.show("Font", displayed))
    assert texts_of(tree(sheets.save(tmp_path))) == [text]


def test_vertical_columns_are_read_down_from_the_right(tree, tmp_path):
    sheets = Sheets()
    text, shapes = "港の朝は早く船が次々と沖へ出てゆきます", "ABCDEFGHIJKLMNOPQRS"
    sheets.embed("Font", shapes, says=lambda shape: text[shapes.index(shape)])
    sheets.page(
        "".join(sheets.show("Font", c, 400 - 20 * (i // 9), 700 - 12 * (i % 9)) for i, c in enumerate(shapes))
    )
    assert "".join(texts_of(tree(sheets.save(tmp_path)))) == text


def test_an_ocr_layer_is_read_without_ocr(tree, tmp_path):
    sheets = Sheets()
    scan = sheets.image("Scan", picture_of([SEEN], (1200, 1600)), 0, 0, 600, 800)
    sheets.page(f"{scan} 3 Tr {show(SEEN, 15, 773, size=15)}")
    sheets.page(show(SEEN, 15, 773, size=15) + scan)
    result = tree(sheets.save(tmp_path))
    assert (texts_of(result), notices_of(result)) == ([SEEN, SEEN], [])


def test_a_link_covers_only_its_letters(bifolio, tmp_path):
    sheets = Sheets()
    page = sheets.page(show("See (charts) first.", font="Courier", size=10))
    sheets.annotate(
        page, "/Link", [102, 697, 138, 709], A=Dictionary(S=Name.URI, URI="https://example.org/charts")
    )
    assert "([charts](https://example.org/charts))" in bifolio.read(sheets.save(tmp_path))


@pytest.mark.parametrize("in_form", [True, False])
def test_form_values_stand_beside_their_labels(tree, tmp_path, in_form):
    sheets = Sheets()
    page = sheets.page(
        show("Vessel: ______________") + show("Has a radio", 90, 600) + show("Has a pet", 90, 500)
    )
    ticks = [
        sheets.annotate(page, "/Widget", [72, y, 84, y + 12], FT=Name.Btn, T=str(y), V=state, AS=state)
        for y, state in [(598, Name.Yes), (498, Name.Off)]
    ]
    name = sheets.annotate(page, "/Widget", [114, 696, 220, 712], FT=Name.Tx, T="name", V="Sjöfröken II")
    unseen = sheets.annotate(page, "/Widget", [72, 300, 220, 316], FT=Name.Tx, T="unseen", V=SECRET, F=2)
    if in_form:
        sheets.pdf.Root.AcroForm = Dictionary(Fields=[*ticks, name, unseen])
    found = [(block.get("marker"), block["text"]) for block in blocks_of(tree(sheets.save(tmp_path)))]
    assert found == [(None, "Vessel: Sjöfröken II"), ("☒", "Has a radio"), ("☐", "Has a pet")]


def test_a_field_is_drawn_where_it_lies(bifolio, tmp_path):
    sheets = Sheets()
    page = sheets.page("", Rotate=90)
    look = sheets.pdf.make_stream(b"0 0 100 50 re f", Subtype=Name.Form, BBox=[0, 0, 100, 50])
    field = sheets.annotate(
        page, "/Widget", [100, 200, 200, 250], FT=Name.Tx, T="a", V="x", AP=Dictionary(N=look)
    )
    sheets.pdf.Root.AcroForm = Dictionary(Fields=[field])
    bifolio.run("view", "--size", 800, "--out", tmp_path / "page.png", sheets.save(tmp_path))
    ink = Image.open(tmp_path / "page.png").convert("L").point(lambda shade: shade < 128)
    assert ink.getbbox() == pytest.approx((200, 100, 250, 200), abs=1)


def test_a_choice_shows_its_label_and_a_password_nothing(tree, tmp_path):
    sheets = Sheets()
    page = sheets.page(show("Flag:"))
    options = [["NO", "Norway"], ["SE", "Sweden"]]
    flag = sheets.annotate(
        page, "/Widget", [104, 696, 220, 712], FT=Name.Ch, Ff=1 << 17, T="a", Opt=options, V="SE"
    )
    pin = sheets.annotate(page, "/Widget", [104, 596, 220, 612], FT=Name.Tx, Ff=1 << 13, T="b", V="4711")
    sheets.pdf.Root.AcroForm = Dictionary(Fields=[flag, pin])
    assert texts_of(tree(sheets.save(tmp_path))) == ["Flag: Sweden"]


def test_annotations_become_comments(tree, tmp_path):
    sheets = Sheets()
    page = sheets.page(show(SEEN))
    sheets.annotate(page, "/Text", [400, 690, 420, 710], Contents="Eight\x9b on Sundays", T="Ingrid")
    sheets.annotate(page, "/Popup", [420, 600, 560, 710], Contents="Eight on Sundays")
    blocks = list(blocks_of(tree(sheets.save(tmp_path))))
    assert [(block["type"], block["text"]) for block in blocks] == [
        ("paragraph", SEEN),
        ("comment", "Eight on Sundays"),
    ]


def test_title_labels_and_looping_bookmarks(tree, tmp_path):
    sheets = Sheets()
    pages = [sheets.page(show(SEEN)), sheets.page(show(SECRET))]
    sheets.pdf.docinfo.Title = "Pilot’s guide"
    sheets.pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r, St=4)])
    item = sheets.pdf.make_indirect(
        Dictionary(Title="Approaches", A=Dictionary(S=Name.GoTo, D=[pages[1].obj, Name.Fit]))
    )
    item.Next = item.First = item
    sheets.pdf.Root.Outlines = sheets.pdf.make_indirect(Dictionary(First=item))
    result = tree(sheets.save(tmp_path))
    assert result["title"] == "Pilot’s guide"
    assert [page["label"] for page in result["pages"]] == ["iv", "v"]
    assert result["bookmarks"] == [{"title": "Approaches", "level": 1, "page": 2}]


def test_passwords(bifolio, tree, tmp_path):
    sheets = Sheets()
    sheets.page(show(SEEN))
    path = sheets.save(tmp_path, encryption=pikepdf.Encryption(user="sjø", owner="keel"))
    assert "locked" in bifolio.run("read", path, status=1).stderr
    assert "does not open" in bifolio.run("read", "--password", "hull", path, status=1).stderr
    assert texts_of(tree(path, "--password", "sjø")) == [SEEN]
    path = sheets.save(tmp_path, encryption=pikepdf.Encryption(user="", owner="keel"))
    assert texts_of(tree(path)) == texts_of(tree(path, "--password", "meant for another file")) == [SEEN]


def test_a_broken_file_names_its_fault(bifolio, tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj\n<< /Type /Cata")
    assert "damaged" in bifolio.run("read", tmp_path / "cut.pdf", status=1).stderr


def test_absurd_geometry_costs_only_itself(tree, tmp_path):
    huge = "9" * 38 + ".0"
    absurd = [
        f"q {huge} 0 0 {huge} 0 0 cm {huge} 0 0 {huge} 0 0 cm {show(SECRET)} 0 0 5 5 re B Q",
        f"q 0 0 0 0 0 0 cm {show(SECRET)} 0 0 5 5 re B Q",
        f"q {huge} w 0 0 m {huge} {huge} l W n {show(SECRET, size=0)} Q",
    ]
    assert SEEN in texts_of(tree(one_page(tmp_path, show(SEEN, y=400) + " ".join(absurd))))


def test_what_a_browser_prints_reads_as_it_shows(tree, tmp_path):
    lines = {
        "background: linear-gradient(red, blue); background-clip: text; color: transparent": "Gradient words",
        "text-shadow: 1px 1px gray": "Shadowed office flags",
        "opacity: .4": "Faint but there",
        "letter-spacing: .3em": "Spaced out words",
        "direction: rtl": "قالت الشركة (الأولى) إن الأرباح بلغت 125 في السلام",
        "direction: rtl; font-family: DejaVu Sans": "ذَهَبَ الوَلَدُ إِلَى المَدْرَسَةِ صَبَاحًا، شكراً جزيلاً لكم",
        "font-family: DejaVu Sans; direction: rtl": "שָׁלוֹם לְךָ יֶלֶד טוֹב",
        "font-family: DejaVu Serif": "your first staff flew off for fine stuff",
        "writing-mode: vertical-rl; height: 12em": "昨日、図書館で「港の朝」を読みました。",
        "transform: rotate(-20deg); width: 12em; margin: 5em": "Slanted stamp of approval",
    }
    html = "".join(f'<p style="{style}">{text}</p>' for style, text in lines.items())
    (tmp_path / "page.html").write_text(f'<meta charset="utf-8">{html}<p style="color: #fefefe">{SECRET}</p>')
    options = [
        "--headless",
        "--no-sandbox",
        "--no-pdf-header-footer",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    command = ["chromium", *options, f"--print-to-pdf={tmp_path / 'page.pdf'}", tmp_path / "page.html"]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    assert texts_of(tree(tmp_path / "page.pdf")) == list(lines.values())


@pytest.mark.parametrize("depth", [40, 41, 100])
def test_forms_inside_forms_are_read_or_reported(bifolio, tmp_path, depth):
    sheets, content = Sheets(), show(SECRET, y=400)
    for level in range(depth):
        sheets.resources.XObject[f"/F{level}"] = sheets.pdf.make_stream(
            content.encode(), Subtype=Name.Form, BBox=[0, 0, 600, 800], Resources=sheets.resources
        )
        content = f"/F{level} Do"
    sheets.page(show(SEEN) + content)
    result = bifolio.tree(sheets.save(tmp_path), status=0 if depth == 40 else 1)
    notices = [(notice["kind"], "40 levels" in notice["message"]) for notice in notices_of(result)]
    assert (texts_of(result), notices) == (
        ([SEEN, SECRET], []) if depth == 40 else ([SEEN], [("unread", True)])
    )


@pytest.mark.parametrize("depth", [64, 65])
def test_bookmarks_too_deep_are_reported(tree, tmp_path, depth):
    sheets = Sheets()
    sheets.page(show(SEEN))
    item = sheets.pdf.Root.Outlines = sheets.pdf.make_indirect(Dictionary())
    for _ in range(depth):
        item.First = sheets.pdf.make_indirect(Dictionary(Title="Deeper"))
        item = item.First
    result = tree(sheets.save(tmp_path))
    assert len(result["bookmarks"]) == 64
    assert ["64 levels" in notice["message"] for notice in result["notices"]] == [True] * (depth - 64)
