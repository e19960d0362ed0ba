from pdf_pages import one_page, show
from trees import blocks_of


def lettered(letters):
    return "".join(
        show(letter, 72, 700 - 14 * n, "Times-Roman", 10)
        + show("Check the moorings", 84, 700 - 14 * n, size=10)
        for n, letter in enumerate(letters)
    )


def test_a_letter_that_only_opens_lines_in_a_font_of_its_own_is_a_bullet(bifolio, tmp_path):
    blocks = blocks_of(bifolio.tree(one_page(tmp_path, lettered("vvv"))))
    assert [(block["type"], block["text"]) for block in blocks] == [("list_item", "Check the moorings")] * 3


def test_letters_that_count_are_kept(bifolio, tmp_path):
    assert "•" not in str(bifolio.tree(one_page(tmp_path, lettered("abc"))))
