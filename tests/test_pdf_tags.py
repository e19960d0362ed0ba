"""Tagged PDFs: structure comes from the tags where they can be believed."""

from itertools import pairwise

import pytest
from pdf_pages import Sheets, show
from pikepdf import Array, Dictionary, Name
from trees import blocks_of, texts_of


class Tagged(Sheets):
    """Builds the structure tree and the pages' content together."""

    def __init__(self, pages=1, **role_map):
        super().__init__()
        self.sheets = [self.page("", StructParents=number) for number in range(pages)]
        self.contents, self.owners = [""] * pages, [[] for _ in range(pages)]
        self.role_map = Dictionary({f"/{own}": Name(f"/{role}") for own, role in role_map.items()})

    def element(self, role, *children, **entries):
        """A child is an element, the operators of marked content, or those with the index of their page."""
        element = self.pdf.make_indirect(Dictionary(S=Name(f"/{role}"), K=Array(), **entries))
        for child in children:
            if isinstance(child, Dictionary):
                child.P = element
                element.K.append(child)
                continue
            operators, page = (child, 0) if isinstance(child, str) else child
            number = len(self.owners[page])
            self.contents[page] += f"/{role} <</MCID {number}>> BDC {operators} EMC\n"
            self.owners[page].append(element)
            element.K.append(Dictionary(Type=Name.MCR, MCID=number, Pg=self.sheets[page].obj))
        return element

    def finish(self, folder, *elements, untagged=""):
        document = self.element("Document", *elements)
        numbers = [item for pair in enumerate(self.owners) for item in pair]
        root = Dictionary(
            Type=Name.StructTreeRoot, K=document, RoleMap=self.role_map, ParentTree=Dictionary(Nums=numbers)
        )
        self.pdf.Root.StructTreeRoot = document.P = self.pdf.make_indirect(root)
        self.pdf.Root.MarkInfo = Dictionary(Marked=True)
        for sheet, content in zip(self.sheets, self.contents, strict=True):
            sheet.Contents = self.pdf.make_stream((content + untagged).encode("latin-1"))
        return self.save(folder)


def test_roles_and_order_come_from_the_tags(bifolio, tmp_path):
    pdf = Tagged(Rubrik="H2")
    e = pdf.element
    inner = e("L", e("LI", e("Lbl", show("a.", 90, 560)), e("LBody", show("Brass ones", 110, 560))))
    path = pdf.finish(
        tmp_path,
        e("Rubrik", show("Lamps", y=400)),
        e("P", show("Trim the wick"), e("Note", show("Use scissors.", y=100)), show("every evening.", y=686)),
        e(
            "L",
            e(
                "LI",
                e("Lbl", show("1.", y=580)),
                e("LBody", e("P", show("Polish the rails", 90, 580)), inner),
            ),
        ),
        e("Figure", "300 300 m 400 380 l 380 300 l f", Alt="A sail"),
        untagged=f"/Artifact BMC {show('Keeper handbook', y=770)} EMC",
    )
    blocks = list(blocks_of(bifolio.tree(path)))
    assert [(block["type"], block.get("text", "")) for block in blocks] == [
        ("header", "Keeper handbook"),
        ("heading", "Lamps"),
        ("paragraph", "Trim the wick every evening."),
        ("footnote", "Use scissors."),
        ("list_item", "Polish the rails"),
        ("list_item", "Brass ones"),
        ("figure", ""),
    ]
    assert {block["origin"] for block in blocks} == {"tags"}
    assert [blocks[1]["level"], blocks[4]["marker"], blocks[5]["marker"]] == [2, "1.", "a."]
    assert blocks[6]["description"] == "A sail"


@pytest.mark.parametrize("says_its_span", [True, False])
def test_tables_keep_spans_and_empty_cells(bifolio, tmp_path, says_its_span):
    pdf = Tagged()
    e = pdf.element
    span = {"A": Dictionary(O=Name.Table, ColSpan=2)} if says_its_span else {}
    table = e(
        "Table",
        e("TR", e("TH", show("Light")), e("TH", show("Range by day and by night", 200), **span)),
        e("TR", e("TD", show("Skerry", y=680)), e("TD", show("4", 200, 680)), e("TD", show("11", 320, 680))),
        e("TR", e("TD", show("Point", y=660)), e("TD"), e("TD", show("9", 320, 660))),
    )
    markdown = bifolio.read(pdf.finish(tmp_path, table))
    assert '<tr><th>Light</th><th colspan="2">Range by day and by night</th></tr>' in markdown
    assert "<tr><td>Point</td><td></td><td>9</td></tr>" in markdown


def test_an_element_runs_on_over_columns_and_pages(bifolio, tmp_path):
    pdf = Tagged(pages=2)
    parts = [
        show("The horn sounds twice", y=200),
        show("in fog. It is heard as far as", 320),
        (show("Ness Point."), 1),
    ]
    path = pdf.finish(tmp_path, pdf.element("P", *parts))
    assert "The horn sounds twice in fog. It is heard as far as Ness Point." in bifolio.read(
        "--format", "text", path
    )


def test_an_element_of_several_paragraphs_may_turn_the_page_between_two(bifolio, tmp_path):
    pdf = Tagged(pages=2)
    later = show("Gales are rare in June.") + show("Ice is unknown on this coast at any season.", y=670)
    path = pdf.finish(tmp_path, pdf.element("P", show("The horn sounds twice in fog.", y=200), (later, 1)))
    assert "fog. Gales" not in bifolio.read("--format", "text", path)
    assert len(texts_of(bifolio.tree(path))) == 3


def test_actual_text_and_untagged_neighbours_join_their_line(bifolio, tmp_path):
    pdf = Tagged()
    e = pdf.element
    paragraph = e(
        "P", show("The lamp burns"), e("Span", show("1/2", 160), ActualText="½"), show("litre of oil", 180)
    )
    assert texts_of(bifolio.tree(pdf.finish(tmp_path, paragraph, untagged=show("hourly.", 236)))) == [
        "The lamp burns ½ litre of oil hourly."
    ]


def test_a_paragraph_for_each_line_is_not_believed(bifolio, tmp_path):
    pdf = Tagged()
    lines = ["and the keeper climbs the stairs to wind the clockwork"] * 6
    path = pdf.finish(
        tmp_path, *(pdf.element("P", show(line, y=700 - 14 * n)) for n, line in enumerate(lines))
    )
    assert [(b["origin"], b["text"]) for b in blocks_of(bifolio.tree(path))] == [
        ("text_layer", " ".join(lines))
    ]


def test_a_hyphen_marked_as_an_artifact_still_joins_its_word(bifolio, tmp_path):
    pdf = Tagged()
    first = show("The lens needs careful main", font="Courier", size=10)
    hyphen = f"EMC /Artifact BMC {show('-', 234, font='Courier', size=10)}"
    path = pdf.finish(
        tmp_path, pdf.element("P", first + hyphen, show("tenance.", y=688, font="Courier", size=10))
    )
    assert texts_of(bifolio.tree(path)) == ["The lens needs careful maintenance."]


def test_content_ids_inside_a_form_are_not_the_pages(bifolio, tmp_path):
    pdf = Tagged()
    content = f"/P <</MCID 0>> BDC {show('Tide tables are sold at the door.', y=500)} EMC".encode()
    form = pdf.pdf.make_stream(content, Subtype=Name.Form, BBox=[0, 0, 600, 800], Resources=pdf.resources)
    pdf.resources.XObject.Inset = form
    hours = pdf.element(
        "P", show("The tower is open from ten to four on every day but Monday, in summer.", y=650)
    )
    path = pdf.finish(tmp_path, pdf.element("H1", show("Visiting")), hours, untagged="/Inset Do")
    assert [block["type"] for block in blocks_of(bifolio.tree(path))] == ["heading", "paragraph", "paragraph"]


WIDE = "The keeper writes the state of the lamp and of the weather in the log each night"


@pytest.mark.parametrize(
    ("lines", "steps", "breaks"),
    [
        ([WIDE, "before he sleeps.", WIDE, "after he wakes."], [14, 24, 14], [2]),
        ([WIDE + ".", WIDE + "."], [28], [1]),
        ([WIDE, "before he sleeps.", WIDE], [14, 14], [2]),
        (["Harbour Office", "12 Quay Street", "Port Ness"], [14, 14], [1, 2]),
        ([WIDE + ".", WIDE + ".", WIDE + "."], [28, 28], []),
        ([WIDE, WIDE, "with a tall formula in this line"], [14, 24], []),
        (
            [
                "The text beside a picture in",
                "Ness is narrow, as it is in",
                "Skerry and then it widens for",
                WIDE,
            ],
            [14] * 3,
            [],
        ),
    ],
    ids=["space", "two breaks", "one break", "address", "double spaced", "tall line", "round a picture"],
)
def test_an_element_is_divided_where_its_author_began_anew(bifolio, tmp_path, lines, steps, breaks):
    pdf = Tagged()
    content = "".join(show(line, y=600 - sum(steps[:n])) for n, line in enumerate(lines))
    path = pdf.finish(tmp_path, pdf.element("P", show(WIDE + ".")), pdf.element("P", content))
    cuts = pairwise([0, *breaks, len(lines)])
    assert texts_of(bifolio.tree(path))[1:] == [" ".join(lines[begin:end]) for begin, end in cuts]


@pytest.mark.parametrize(("first", "levels"), [("Title", [1, 2, 3]), ("H1", [1, 1, 2])])
def test_a_title_stands_above_the_first_level(bifolio, tmp_path, first, levels):
    pdf = Tagged()
    roles = [first, "H1", "H2", "P"]
    texts = ["Keeper handbook", "Lamps", "Wicks", WIDE]
    elements = [pdf.element(role, show(texts[n], y=700 - 40 * n)) for n, role in enumerate(roles)]
    blocks = blocks_of(bifolio.tree(pdf.finish(tmp_path, *elements)))
    assert [block["level"] for block in blocks if block["type"] == "heading"] == levels
