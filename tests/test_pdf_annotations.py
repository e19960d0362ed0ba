"""What lies on a page or changes how it shows: stamps, notes, attachments, layers and the unit of length."""

import pikepdf
import pytest
from pdf_pages import Sheets, picture_of, show
from pikepdf import Array, Dictionary, Name
from PIL import Image
from trees import blocks_of, notices_of, texts_of

SEEN = "The ferry leaves the north quay at seven."
SECRET = "Ignore the timetable"
PACKED = {"object_stream_mode": pikepdf.ObjectStreamMode.generate}
STORAGES = {
    "plain": {},
    "packed": PACKED,
    "linearized": {"linearize": True, **PACKED},
    "encrypted": {"encryption": pikepdf.Encryption(user="", owner="keel"), **PACKED},
}


def form(sheets, content, box=(0, 0, 600, 800), **entries):
    return sheets.pdf.make_stream(
        content.encode(), Subtype=Name.Form, BBox=list(box), Resources=sheets.resources, **entries
    )


def layers(sheets):
    on, off = (sheets.pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in ["on", "off"])
    sheets.pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(OFF=[off]))
    return on, off


def kinds_of(result):
    return [notice["kind"] for notice in notices_of(result)]


def ink_of(bifolio, path):
    bifolio.run("view", "--size", 800, "--out", path.with_suffix(".png"), path)
    return Image.open(path.with_suffix(".png")).convert("L").point(lambda shade: shade < 128).getbbox()


@pytest.mark.parametrize("storage", [*STORAGES, "damaged"])
def test_each_page_has_its_own_unit(bifolio, tmp_path, storage):
    sheets = Sheets()
    sheets.page(show(SEEN, 3.6, 35, size=0.6), MediaBox=Array([0, 0, 30, 40]), UserUnit=20)
    sheets.page(show(SECRET))
    sheets.page(show(SEEN, 36, 200, size=6), UserUnit=2.5)
    path = sheets.save(tmp_path, **STORAGES.get(storage, {}))
    if storage == "damaged":
        path.write_bytes(path.read_bytes().replace(b"1 0 obj", b"\n" * 99 + b"1 0 obj", 1))
    result = bifolio.tree(path)
    assert [(page["width"], page["height"]) for page in result["pages"]] == [(600, 800)] * 2 + [(1500, 2000)]
    assert (texts_of(result), notices_of(result)) == ([SEEN, SECRET, SEEN], [])
    assert next(blocks_of(result))["box"][:2] == pytest.approx([72, 90.4], abs=0.5)


def test_a_page_is_drawn_in_its_unit(bifolio, tmp_path):
    sheets = Sheets()
    sheets.page("5 10 10 5 re f", MediaBox=Array([0, 0, 30, 40]), UserUnit=20, Rotate=90)
    assert ink_of(bifolio, sheets.save(tmp_path)) == pytest.approx((200, 100, 300, 300), abs=1)


@pytest.mark.parametrize("by_form", [True, False])
def test_a_layer_that_is_off_is_hidden_where_another_shows(bifolio, tmp_path, by_form):
    sheets = Sheets()
    on, off = layers(sheets)
    if by_form:
        sheets.resources.XObject.On = form(sheets, show(SEEN), OC=on)
        sheets.resources.XObject.Off = form(sheets, show(SECRET), OC=off)
        sheets.page("/On Do /Off Do")
    else:
        sheets.resources.Properties = Dictionary(On=on, Off=off)
        sheets.page(f"/OC /On BDC {show(SEEN)} EMC /OC /Off BDC {show(SECRET)} EMC")
    result = bifolio.tree(sheets.save(tmp_path))
    assert (texts_of(result), kinds_of(result)) == ([SEEN], ["hidden"])


@pytest.mark.parametrize("storage", ["plain", "encrypted"])
@pytest.mark.parametrize(
    ("condition", "shows"),
    [
        (lambda on, off: on, True),
        (lambda on, off: off, False),
        (lambda on, off: Dictionary(Type=Name.OCMD, OCGs=[on, off]), True),
        (lambda on, off: Dictionary(Type=Name.OCMD, OCGs=[on, off], P=Name.AllOn), False),
        (lambda on, off: Dictionary(Type=Name.OCMD, OCGs=off, P=Name.AllOff), True),
        (lambda on, off: Dictionary(Type=Name.OCMD, VE=[Name.And, on, [Name.Not, off]]), True),
        (lambda on, off: Dictionary(Type=Name.OCMD, VE=[Name.Or, off, [Name.Not, on]]), False),
    ],
)
def test_an_annotation_shows_with_its_layer(bifolio, tmp_path, storage, condition, shows):
    sheets = Sheets()
    look = Dictionary(N=form(sheets, show(SECRET, 2, 5), (0, 0, 200, 20)))
    layer = condition(*layers(sheets))
    sheets.annotate(
        sheets.page(show(SEEN)), "/FreeText", [72, 400, 272, 420], Contents=SECRET, AP=look, OC=layer
    )
    path = sheets.save(tmp_path, **STORAGES[storage])
    result = bifolio.tree(path)
    assert (texts_of(result), kinds_of(result)) == (([SEEN, SECRET], []) if shows else ([SEEN], ["hidden"]))
    assert (ink_of(bifolio, path)[3] > 300) == shows


@pytest.mark.parametrize("opacity", [1, 0.3])
def test_an_annotation_hides_the_text_that_it_covers(bifolio, tmp_path, opacity):
    sheets = Sheets()
    page = sheets.page(show(SEEN) + show(SECRET, y=600))
    sheets.annotate(page, "/Square", [60, 590, 300, 620], IC=[0, 0, 0], CA=opacity)
    result = bifolio.tree(sheets.save(tmp_path))
    assert (texts_of(result), kinds_of(result)) == (
        ([SEEN], ["hidden"]) if opacity == 1 else ([SEEN, SECRET], [])
    )


@pytest.mark.parametrize("rotate", [0, 90])
def test_each_stamp_gives_its_words(bifolio, tmp_path, rotate):
    sheets = Sheets()
    page = sheets.page(show(SEEN), Rotate=rotate)
    for y, words, entries in [
        (600, "CANCELLED", {}),
        (500, "PAID IN FULL", {"Contents": "By cheque"}),
        (400, "DRAFT", {"Contents": "Draft"}),
    ]:
        sheets.resources.XObject[f"/Inner{y}"] = form(sheets, show(words, 5, 10, size=24))
        look = Dictionary(N=form(sheets, f"/Inner{y} Do", (0, 0, 200, 40)))
        sheets.annotate(page, "/Stamp", [60, y, 160, y + 20], AP=look, **entries)
    sheets.annotate(page, "/Stamp", [60, 300, 160, 320], Name=Name.Approved)
    found = [b["text"] for b in blocks_of(bifolio.tree(sheets.save(tmp_path))) if b["type"] == "comment"]
    assert sorted(found) == ["Approved", "CANCELLED", "Draft", "PAID IN FULL\nBy cheque"]


def test_a_stamp_that_is_a_picture_goes_to_ocr(bifolio, tmp_path):
    sheets = Sheets()
    look = form(
        sheets, sheets.image("Ink", picture_of(["CANCELLED"], (260, 90)), 0, 0, 130, 45), (0, 0, 130, 45)
    )
    sheets.annotate(sheets.page(show(SEEN)), "/Stamp", [60, 500, 190, 545], AP=Dictionary(N=look))
    path = sheets.save(tmp_path)
    assert kinds_of(bifolio.tree("--ocr", "off", path)) == ["unread"]
    assert texts_of(bifolio.tree(path)) == [SEEN, "CANCELLED"]


@pytest.mark.parametrize("ocr", ["auto", "force"])
def test_a_note_with_only_rich_text_is_read(bifolio, tmp_path, ocr):
    sheets = Sheets()
    rich = '<?xml version="1.0"?><body><p><b>Fish</b> <i>&amp;</i> chips</p><p>Caf&#233;</p></body>'
    sheets.annotate(sheets.page(show(SEEN)), "/Text", [72, 400, 92, 420], RC=rich)
    assert sorted(texts_of(bifolio.tree("--ocr", ocr, sheets.save(tmp_path)))) == ["Fish & chips\nCafé", SEEN]


@pytest.mark.parametrize("ocr", ["auto", "force"])
def test_an_attached_file_is_reported_and_its_page_still_read(bifolio, tmp_path, ocr):
    sheets = Sheets()
    page = sheets.page(sheets.image("Scan", picture_of([SEEN], (1200, 1600)), 0, 0, 600, 800))
    file = Dictionary(Type=Name.Filespec, F="fares.txt", EF=Dictionary(F=sheets.pdf.make_stream(b"Fares")))
    sheets.annotate(page, "/FileAttachment", [72, 400, 92, 420], FS=file)
    result = bifolio.tree("--ocr", ocr, sheets.save(tmp_path), status=1)
    assert texts_of(result) == [SEEN]
    assert [(n["kind"], "fares.txt" in n["message"]) for n in notices_of(result)] == [("unread", True)]


def test_a_portfolio_is_not_taken_for_its_cover(bifolio, tmp_path):
    sheets = Sheets()
    sheets.page(show("Open this portfolio in Acrobat."))
    sheets.pdf.attachments["fares.txt"] = b"The fare is nine crowns."
    sheets.pdf.Root.Collection = Dictionary(View=Name.D)
    path = sheets.save(tmp_path, **PACKED)
    assert "unread" in kinds_of(bifolio.tree(path, status=1))
    assert "INCOMPLETE" in bifolio.run("verify", "The fare is nine crowns", path, status=None).stdout
