"""The text that other software read in a scan is used if it is good, and read afresh if it is poor."""

import pytest
from pdf_pages import Sheets, picture_of, show
from PIL import Image
from serving import Stdio
from trees import blocks_of, notices_of, texts_of

PRINTED = [
    "The harbour was cited in 1983 for its tolls,",
    "which rose by 30% within a single season.",
    "Pilots will board all ships at the outer buoy.",
]
MISREAD = [
    "The harbour was crrED in l983 for its tolls,",
    "which rose by 300/o within a s1ngle season.",
    "Pilots will board all ships at the outer buoy.",
]
SCAN = picture_of(["", "", "", "", *PRINTED], (1200, 1600))


def scan_with(folder, lines, picture=SCAN, under=False):
    sheets = Sheets()
    scan = sheets.image("Scan", picture, 0, 0, 600, 800)
    layer = "".join(show(line, 15, 685 - 22 * n, size=16) for n, line in enumerate(lines))
    sheets.page(layer + scan if under else f"{scan} 3 Tr {layer}")
    return sheets.save(folder)


def text_of(tree):
    return " ".join(" ".join(texts_of(tree)).split())


@pytest.mark.parametrize("under", [False, True])
def test_a_poor_layer_is_read_afresh(bifolio, tmp_path, under):
    tree = bifolio.tree(scan_with(tmp_path, MISREAD, under=under))
    assert (text_of(tree), notices_of(tree)) == (" ".join(PRINTED), [])


def test_without_ocr_a_poor_layer_is_given_with_a_notice(bifolio, tmp_path):
    tree = bifolio.tree("--ocr", "off", scan_with(tmp_path, MISREAD))
    [notice] = notices_of(tree)
    assert (text_of(tree), notice["kind"]) == (" ".join(MISREAD), "doubtful")


def test_a_poor_layer_stays_if_a_fresh_reading_finds_less(bifolio, tmp_path):
    tree = bifolio.tree(scan_with(tmp_path, MISREAD, picture_of(PRINTED[:1], (1200, 1600))))
    [notice] = notices_of(tree)
    assert text_of(tree) == " ".join(MISREAD)
    assert "a fresh reading found less" in notice["message"]


@pytest.mark.parametrize(
    "lines",
    [
        PRINTED,
        ["McCoy ran mRNA and pH tests (H2O, CO2) ran on", "an iPhone; see http://a.org/x1y or b2b@c.org."],
    ],
)
def test_a_good_layer_costs_no_ocr(bifolio, tmp_path, lines):
    tree = bifolio.tree(scan_with(tmp_path, lines))
    assert (text_of(tree), notices_of(tree)) == (" ".join(lines), [])
    assert all(block.get("origin") != "ocr" for block in blocks_of(tree))


def test_text_under_a_watermark_is_no_layer(bifolio, tmp_path):
    veil = Image.new("RGBA", (300, 400), (200, 200, 255, 40))
    tree = bifolio.tree("--ocr", "off", scan_with(tmp_path, MISREAD, veil, under=True))
    assert (text_of(tree), notices_of(tree)) == (" ".join(MISREAD), [])


def test_words_that_were_fitted_to_their_ink_make_a_plain_line(bifolio, tmp_path):
    sheets = Sheets()
    words = [("Pilots", 12, 0), ("are", 8, 3), ("paying", 14, -2), ("our", 8, 3), ("tolls", 12, 0)]
    layer = "".join(f"/Helvetica {size} Tf {rise} Ts ({word} ) Tj " for word, size, rise in words)
    sheets.page(sheets.image("Scan", SCAN, 0, 0, 600, 800) + f"BT 3 Tr 15 685 Td {layer} ET")
    [block] = blocks_of(bifolio.tree(sheets.save(tmp_path)))
    assert (block["text"], block.get("spans", [])) == ("Pilots are paying our tolls", [])


def test_a_search_of_a_folder_reads_a_poor_layer_afresh(bifolio, tmp_path):
    scan_with(tmp_path, MISREAD)
    with Stdio(bifolio) as agent:
        reply = agent.call("search_documents", source=tmp_path, query="tolls")
    assert "cited in 1983" in reply["content"][0]["text"]


def test_values_that_are_typed_onto_a_scan_stand_beside_their_labels(bifolio, tmp_path):
    sheets = Sheets()
    form = picture_of(["", "", "", "", *PRINTED, "", "Delivered to:", "", "Carrier:"], (1200, 1600))
    typed = show("Riverside Depot", 130, 597, size=14) + show("Own van", 130, 553, size=14)
    sheets.page(sheets.image("Scan", form, 0, 0, 600, 800) + typed)
    assert text_of(bifolio.tree(sheets.save(tmp_path))).endswith(
        "Delivered to: Riverside Depot Carrier: Own van"
    )


def test_an_outline_does_not_advise_the_ocr_that_is_on(bifolio, tmp_path):
    sheets = Sheets()
    picture = sheets.image("Picture", picture_of(PRINTED), 72, 400, 450, 130)
    sheets.page(show("Harbour dues", size=20) + show(PRINTED[0], y=660) + picture)
    outline = {"source": sheets.save(tmp_path), "at": "outline"}
    with Stdio(bifolio) as agent:
        assert "OCR is off" not in str(agent.call("read_document", **outline))
        assert "OCR is off" in str(agent.call("read_document", **outline, ocr="off"))
