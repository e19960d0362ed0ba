import copy
import io

import pptx
import pytest
from office_files import notices, outline, parts_of, picture, relationships, texts, write_zip
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt
from trees import blocks_of

TITLE_AND_CONTENT, TITLE_ONLY = 1, 5


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def saved(deck, tmp_path):
    def save():
        deck.save(tmp_path / "a.pptx")
        return tmp_path / "a.pptx"

    return save


def add_slide(deck, title, layout=TITLE_ONLY):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def add_text(shapes, text, left, top):
    shape = shapes.add_textbox(Pt(left), Pt(top), Pt(200), Pt(40))
    shape.text = text
    return shape


def test_slides_come_in_the_order_of_the_show(bifolio, deck, saved):
    add_slide(deck, "Last")
    first = add_slide(deck, "First", TITLE_AND_CONTENT)
    first.placeholders[1].text = "Point\nDetail"
    first.placeholders[1].text_frame.paragraphs[1].level = 1
    first.notes_slide.notes_text_frame.text = "Speak slowly"
    order = deck.slides._sldIdLst
    order.append(order[0])
    assert outline(bifolio, saved()) == [
        ("p1.1", "heading", "First"),
        ("p1.2", "list_item", "Point"),
        ("p1.3", "list_item", "Detail"),
        ("p1.4", "comment", "Speak slowly"),
        ("p2.1", "heading", "Last"),
    ]
    assert "- Point\n  - Detail" in bifolio.read(saved())


def test_shapes_are_read_as_they_stand(bifolio, deck, saved):
    shapes = add_slide(deck, "Title").shapes
    for text, left, top in [
        ("Left 2", 50, 250),
        ("Left 1", 50, 200),
        ("Right 1", 400, 200),
        ("Right 2", 400, 250),
    ]:
        add_text(shapes, text, left, top)
    assert texts(bifolio, saved()) == ["Title", "Left 1", "Left 2", "Right 1", "Right 2"]


def test_a_heading_is_followed_by_the_text_under_it(bifolio, deck, saved):
    shapes = add_slide(deck, "Title").shapes
    columns = {
        "Mend": "The old pier can be patched once more.",
        "Build": "A new pier would last for decades.",
    }
    for n, heading in enumerate(columns):
        add_text(shapes, heading, 50 + 300 * n, 200)
    for n, text in enumerate(columns.values()):
        add_text(shapes, text, 50 + 300 * n, 245).height = Pt(150)
    assert texts(bifolio, saved()) == ["Title", *(text for column in columns.items() for text in column)]


@pytest.mark.parametrize(("is_shown", "value"), [(True, "58%"), (False, "0.58")])
def test_a_chart_gives_its_values_as_its_labels_show_them(bifolio, deck, saved, is_shown, value):
    shares = CategoryChartData()
    shares.categories = ["Ferries"]
    shares.add_series("Share", [0.58])
    shapes = add_slide(deck, "Traffic").shapes
    chart = shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Pt(50), Pt(150), Pt(400), Pt(200), shares).chart
    labels = chart.series[0].data_labels
    labels.number_format, labels.show_value = "0%", is_shown
    assert f"| Ferries | {value} |" in bifolio.read(saved())


def test_boxes_follow_groups_and_layouts(bifolio, deck, saved):
    group = add_slide(deck, "Title").shapes.add_group_shape()
    add_text(group.shapes.add_group_shape().shapes, "Inner", 0, 0)
    group.left, group.top, group.width = Pt(100), Pt(300), Pt(400)
    title, inner = blocks_of(bifolio.tree(saved()))
    assert title["box"] == pytest.approx([36, 21.6, 684, 111.6], abs=0.1)
    assert inner["box"] == pytest.approx([100, 300, 500, 340], abs=0.1)


def test_what_the_audience_never_sees_is_left_out(bifolio, deck, saved):
    add_text(add_slide(deck, "Shown").shapes, "Parked", -900, 0)
    add_slide(deck, "Backup")._element.set("show", "0")
    assert texts(bifolio, saved()) == ["Shown"]
    assert "characters: 6" in bifolio.read(saved()) and "Slide 2 is hidden" in bifolio.read(saved())


def test_tables_and_charts(bifolio, deck, saved):
    frame = (Pt(50), Pt(150), Pt(400), Pt(200))
    table = add_slide(deck, "Table").shapes.add_table(3, 3, *frame).table
    table.cell(1, 0).merge(table.cell(2, 0))
    for (row, column), text in {(0, 0): "Pier", (1, 0): "East", (1, 1): "3", (2, 1): "4"}.items():
        table.cell(row, column).text = text
    bars = CategoryChartData(number_format="0.0")
    bars.categories = ["May", "June"]
    bars.add_series("Rain", [3, 4.25])
    bars.add_series("Sun", [7, 8])
    add_slide(deck, "Bars").shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *frame, bars)
    dots = XyChartData()
    dots.add_series("A").add_data_point(1, 2)
    dots.add_series("B").add_data_point(3, 4)
    add_slide(deck, "Dots").shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, *frame, dots)
    markdown = bifolio.read(saved())
    assert '<td rowspan="2">East</td><td>3</td>' in markdown
    assert "| | Rain | Sun |\n|---|---|---|\n| May | 3.0 | 7.0 |\n| June | 4.3 | 8.0 |" in markdown
    assert "| 1 | 2 | 3 | 4 |" in markdown


def test_comments(bifolio, deck, saved):
    add_slide(deck, "Title")
    parts = parts_of(saved())
    for owner, kind, xml in [
        ("ppt/_rels/presentation", "commentAuthors", '<list><cmAuthor id="3" name="Ana"/></list>'),
        ("ppt/slides/_rels/slide1", "comments", '<cmLst><cm authorId="3"><text>Too long</text></cm></cmLst>'),
    ]:
        added = relationships({kind: f"/ppt/{kind}.xml"}).split(">", 1)[1].encode()
        parts[f"{owner}.xml.rels"] = parts[f"{owner}.xml.rels"].replace(b"</Relationships>", added)
        parts[f"ppt/{kind}.xml"] = xml
    markdown = bifolio.read(write_zip(saved(), parts))
    assert "Ana" in markdown and "> Too long" in markdown


def test_only_pictures_that_can_hold_text_are_recognised(bifolio, deck, saved):
    shapes = add_slide(deck, "Title").shapes
    shapes.add_picture(io.BytesIO(picture("Tickets at the kiosk")), Pt(50), Pt(200), Pt(450))
    shapes.add_picture(io.BytesIO(picture("Only an icon")), Pt(50), Pt(400), Pt(20))
    markdown = bifolio.read(saved())
    assert "Tickets at the kiosk" in markdown and "Only an icon" not in markdown


@pytest.mark.parametrize("span", ["2", "0", "-1"])
def test_a_span_never_covers_a_cell_that_shows_or_less_than_its_own(bifolio, deck, saved, span):
    table = add_slide(deck, "Table").shapes.add_table(2, 2, Pt(50), Pt(150), Pt(400), Pt(200)).table
    for cell, text in zip(table.iter_cells(), ["Pier", "Boats", "East", "3"], strict=True):
        cell.text = text
    table.cell(0, 0)._tc.attrib.update({"rowSpan": span, "gridSpan": span})
    assert "| Pier | Boats |\n|---|---|\n| East | 3 |" in bifolio.read(saved())
    cell = list(blocks_of(bifolio.tree(saved())))[1]["cells"][0]
    assert cell == {"row": 0, "column": 0, "text": "Pier"}


def test_a_font_for_symbols_sets_only_the_private_codes(bifolio, deck, saved):
    lines = add_text(add_slide(deck, "Title").shapes, "\uf0e0 Board\nSail \uf0e0 land", 50, 200).text_frame
    for line in lines.paragraphs:
        properties = line.runs[0]._r.get_or_add_rPr()
        properties.append(properties.makeelement(qn("a:sym"), typeface="Wingdings"))
    assert texts(bifolio, saved()) == ["Title", "→ Board", "Sail → land"]


def test_a_picture_too_small_for_ocr_has_a_notice(bifolio, deck, saved):
    add_slide(deck, "Title").shapes.add_picture(io.BytesIO(picture("42")), Pt(50), Pt(400), Pt(30), Pt(12))
    assert "size of an icon" in notices(bifolio, saved())


def test_words_that_are_cropped_away_are_left_out(bifolio, deck, saved):
    image = picture("Tickets" + " " * 30 + "Secret")
    add_slide(deck, "Title").shapes.add_picture(io.BytesIO(image), Pt(50), Pt(200), Pt(450)).crop_right = 0.6
    markdown = bifolio.read(saved())
    assert "Tickets" in markdown and "Secret" not in markdown and "cropped" in markdown


def test_a_footer_is_given_once_and_a_slide_number_is_no_part_of_it(bifolio, deck, saved):
    def add_number(shape, number):
        field = f'<a:fld {nsdecls("a")} id="1" type="slidenum"><a:t>{number}</a:t></a:fld>'
        shape.text_frame.paragraphs[0]._p.append(parse_xml(field))

    layout = deck.slide_layouts[TITLE_ONLY]
    for number in (1, 2):
        shapes = add_slide(deck, "Title").shapes
        shapes._spTree.append(copy.deepcopy(layout.placeholders[2]._element))
        shapes[-1].text = "Board only | "
        add_number(shapes[-1], number)
        add_number(add_text(shapes, "", 500, 500), number)
    group = shapes.add_group_shape()
    add_text(group.shapes, "© Ferries", 50, 450)
    layout.shapes._spTree.append(group._element)
    footers = [("footer", "Board only"), ("footer", "© Ferries")]
    assert [block[1:] for block in outline(bifolio, saved()) if block[1] != "heading"] == [
        block for number in "12" for block in (footers[0], ("page_number", number), footers[1])
    ]
    markdown = bifolio.read(saved())
    assert markdown.count("Board only") == markdown.count("© Ferries") == 1


def test_a_strike_may_come_from_the_template(bifolio, deck, saved):
    deck.slide_master._element.find(".//{*}titleStyle/{*}lvl1pPr/{*}defRPr").set("strike", "dblStrike")
    replacement = add_slide(deck, "May").shapes.title.text_frame.paragraphs[0].add_run()
    replacement.text = "June"
    replacement._r.get_or_add_rPr().set("strike", "noStrike")
    assert "# ~~May~~ June" in bifolio.read(saved())
