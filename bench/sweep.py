"""Lists the words of every text layer in the corpus that the Markdown loses without a trace.

PDFium's raw text is the witness. A word is accounted for if it is on its page in the Markdown, in a page number,
in a running head whose wording recurs, or within what a notice counts. Words that match whole are struck off
first. The rest are matched letter by letter against what remains, so that it does not matter where a word
was split or joined, or in which order its letters are stored.
"""

import ctypes
import html
import json
import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from corpus import Kit
from measure import BIFOLIO, print_table, run
from score.regions import descendants

Node = dict[str, Any]

# Where words have no spaces, each character.
TOKEN = re.compile(r"(?=\w)[\u2e80-\ud7ff]|[^\W_\u2e80-\ud7ff]+")
PAGE_MARKER = re.compile(r"<!-- p(\d+) -->")
ANCHORED_COMMENT = re.compile(r"<!-- [a-z]+ p(\d+)\.\d+.*?-->", re.DOTALL)  # It may stand on a later page.
NOT_THE_DOCUMENTS = re.compile(
    r"<!-- (?:failed|pending|unread|doubtful|hidden|info|printed|table)\b.*?-->"
    r"|<!-- [a-z]+(?: p[\d.]+)?(?: \(p\d+\))?|[:;] labels:"
    r"|(?<!\\)</?(?:table|thead|tbody|t[rdh]|[abips]|su[bp]|br|code|li|[ou]l)\b[^>]*>|(?<!\\)\]\([^)]*\)"
)
CODE = re.compile(r"(^ *```.*?^ *```|(?<!\\)`[^`\n]+`)", re.DOTALL | re.MULTILINE)
MAY_HOLD_TEX = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^\n]+?(?<!\\)\$|<!--.*?-->", re.DOTALL)
TEX_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\\\|\\([A-Za-z]+)")
LETTER_BULLET = re.compile(r"^[ov]\s", re.MULTILINE)
LIGATURE_CODE = re.compile(r"[\x1c-\x1f]")  # Unmapped, and no space, though str.split takes it for one.
TEX_WORDS = re.compile(
    r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|l[gn]|log|exp|lim(?:sup|inf)?|sup|inf|m(?:ax|in|od)|arg|de[gt]|dim|ker"
    r"|hom|gcd|Pr"
)
TEX_LETTERS = {"ell": "l", "hbar": "ħ", "imath": "ı", "jmath": "ȷ", "Re": "R", "Im": "I", "aleph": "א"}
TEX_LETTERS |= {"lambda": "λ", "Lambda": "Λ", "bmod": "mod", "pmod": "mod"}
TEX_LETTERS |= {"varprojlim": "lim", "varinjlim": "lim", "varlimsup": "lim", "varliminf": "lim"}
FONT_OF_SIGNS = re.compile(
    rb"dings|dingbat|symbol|awesome|math[abx]|cmex|math(?:ematical)?pi|adv(?:p4c4e|psmp1|greekm|ps586b|ps?7da6)",
    re.IGNORECASE,
)
MISNAMED_IN_MATH = {"ǫ": "ε"}  # By Ghostscript, which takes the glyph's name for another.
ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
SAME_PLACE = 0.2  # Of a character's height.
MOST_WORDS_BESIDE_A_NUMBER = 2  # As in "Page 3 of 9".


@dataclass
class Loss:
    file: Path
    page: int
    words: list[str]


def tokens_of(text: str) -> list[str]:
    """Runs of plain letters and digits. Bullets, leader dots and hyphens are not words."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Lm")
        )
    return TOKEN.findall(text.casefold().replace("ı", "i"))


def letters_of(text: str) -> Counter[str]:
    return Counter("".join(tokens_of(text)))


def spell_command(command: re.Match[str]) -> str:
    name = command[1] or ""
    if TEX_WORDS.fullmatch(name) or name in TEX_LETTERS or name.isupper():  # The last is part of a path.
        return f" {TEX_LETTERS.get(name, name)} "
    try:
        return unicodedata.lookup(f"GREEK SMALL LETTER {name.removeprefix('var').upper()}")
    except KeyError:
        return " "


def without_tex(formula: re.Match[str]) -> str:
    return TEX_COMMAND.sub(spell_command, formula[0])


def without_markup(markdown: str) -> str:
    parts = CODE.split(markdown.replace("☒", " x "))  # As it is typed in a drawn box.
    for index in range(0, len(parts), 2):
        parts[index] = html.unescape(NOT_THE_DOCUMENTS.sub(" ", MAY_HOLD_TEX.sub(without_tex, parts[index])))
    return " ".join(parts)


def printed_pages(markdown: str) -> dict[int, Counter[str]]:
    pages: dict[int, Counter[str]] = defaultdict(Counter)
    for comment in ANCHORED_COMMENT.finditer(markdown):
        pages[int(comment[1])].update(tokens_of(without_markup(comment[0])))
    _, *parts = PAGE_MARKER.split(ANCHORED_COMMENT.sub("", markdown))
    carried = ""
    for number, text in zip(parts[::2], parts[1::2], strict=True):
        pages[int(number)].update(tokens_of(f"{carried} {without_markup(text)}"))
        # A word that is hyphenated over two pages is printed whole on the first.
        carried = text.rstrip(" ").rpartition(" ")[2] if text.endswith(" ") else ""
    return pages


def value_of(token: str) -> int | None:
    if token.isdecimal():
        return int(token)
    if not set(token) <= ROMAN.keys():
        return None
    values = [ROMAN[letter] for letter in token]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def wordings_of(tokens: list[str], page: int) -> set[str]:
    """The words as they stand, and with each number in turn as its distance from the page's."""
    numbers = [(i, value) for i, token in enumerate(tokens) if (value := value_of(token)) is not None]
    return {" ".join(tokens)} | {
        " ".join([*tokens[:i], f"{n - page:+}", *tokens[i + 1 :]]) for i, n in numbers
    }


def dispensable_pages(tree: Node) -> dict[int, Counter[str]]:
    """Page numbers, and the furniture and table heads that recur."""
    pages: dict[int, Counter[str]] = defaultdict(Counter)
    repeatable: list[tuple[int, list[str], bool]] = []
    for block in descendants(tree):
        tokens, page = tokens_of(block.get("text", "")), block["page"]
        words = [token for token in tokens if value_of(token) is None]
        if block["type"] == "page_number" and len(words) <= MOST_WORDS_BESIDE_A_NUMBER:
            pages[page].update(tokens)
        elif block["type"] in ("header", "footer", "page_number"):
            repeatable.append((page, tokens, True))
        elif block["type"] == "table":
            head = [cell["text"] for cell in block["cells"] if cell["row"] < max(block["header_rows"], 1)]
            repeatable.append((page, tokens_of(" ".join(head)), "continues" in block))
    seen: dict[str, set[int]] = defaultdict(set)
    for page, tokens, _ in repeatable:
        for wording in wordings_of(tokens, page):
            seen[wording].add(page)
    for page, tokens, may_be_left_out in repeatable:
        if may_be_left_out and any(len(seen[wording]) > 1 for wording in wordings_of(tokens, page)):
            pages[page].update(tokens)
    return pages


def address_of(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def is_spelled_again(text_object: Any, speakers: dict[int | None, int | None]) -> bool:
    """PDFium may give one /ActualText for each of the objects that share it."""
    for index in range(pdfium.FPDFPageObj_CountMarks(text_object)):
        mark = pdfium.FPDFPageObj_GetMark(text_object, index)
        if pdfium.FPDFPageObjMark_GetParamValueType(mark, b"ActualText"):
            return speakers.setdefault(address_of(mark), address_of(text_object)) != address_of(text_object)
    return False


def careful_text(page: pypdfium2.PdfPage) -> tuple[str, str]:
    """The text on the page and the text off it, without repetitions and without codes that are not letters."""
    layer, (left, bottom, right, top) = page.get_textpage(), page.get_bbox()
    on_page, off_page, font, box = [], [], ctypes.create_string_buffer(256), pdfium.FS_RECTF()
    places: dict[str, list[tuple[float, float]]] = defaultdict(list)
    speakers: dict[int | None, int | None] = {}
    for index in range(layer.count_chars()):
        character = chr(min(pdfium.FPDFText_GetUnicode(layer, index), sys.maxunicode))
        if character.isspace() and not pdfium.FPDFText_HasUnicodeMapError(layer, index):
            on_page.append(character)
            off_page.append(character)
            continue
        if is_spelled_again(pdfium.FPDFText_GetTextObject(layer, index), speakers):
            continue
        pdfium.FPDFText_GetLooseCharBox(layer, index, box)
        if character.isalnum() or character.isspace():
            pdfium.FPDFText_GetFontInfo(layer, index, font, len(font), None)
            if pdfium.FPDFText_HasUnicodeMapError(layer, index) or FONT_OF_SIGNS.search(font.value):
                continue
            if b"CMMI" in font.value:
                character = MISNAMED_IN_MATH.get(character, character)
        across, down = abs(box.right - box.left) / 2, SAME_PLACE * abs(box.top - box.bottom)
        if any(abs(x - box.left) < across and abs(y - box.top) < down for x, y in places[character]):
            continue
        places[character].append((box.left, box.top))
        is_off = box.right < left or box.left > right or box.top < bottom or box.bottom > top
        (off_page if is_off else on_page).append(character)
    return "".join(on_page), "".join(off_page)


def missing_among(words: Sequence[str], printed: Counter[str]) -> list[int]:
    """The indexes of the words that are not printed, those that lack most letters first."""
    left, unmatched = printed.copy(), defaultdict[int, str](str)
    for index, word in enumerate(words):
        for token in tokens_of(word):
            if left[token] > 0:
                left[token] -= 1
            else:
                unmatched[index] += token
    letters_left, missing = Counter("".join(left.elements())), []
    for index in sorted(unmatched, key=lambda index: -len(unmatched[index])):
        if (letters := Counter(unmatched[index])) <= letters_left:
            letters_left -= letters
        else:
            missing.append(index)
    return missing


def missing_words(text: str, printed: Counter[str], counted: int) -> list[str]:
    """Without the `counted` words that a notice owns up to."""
    words = LETTER_BULLET.sub(" ", LIGATURE_CODE.sub("\ufffd", text)).split()
    missing = missing_among(words, printed)
    while missing and counted > 0:
        # A word with a letter that is printed just as often as it is stored was hardly left out.
        stored, shown = letters_of(" ".join(words)), letters_of(" ".join(printed.elements()))
        missing.sort(key=lambda index: any(stored[c] == shown[c] for c in letters_of(words[index])))
        excused = set(missing[: (counted + 1) // 2])
        words = [word for index, word in enumerate(words) if index not in excused]
        missing, counted = missing_among(words, printed), counted - len(excused)
    return [words[index] for index in sorted(missing)]


def missing_on_closer_look(page: pypdfium2.PdfPage, printed: Counter[str], counted: int) -> list[str]:
    """The words that lie off the page are the first that a notice has to count."""
    on_page, off_page = careful_text(page)
    unseen = off_page.split()
    return unseen[counted:] + missing_words(on_page, printed, max(0, counted - len(unseen)))


def counted_by(notices: Sequence[Node]) -> int:
    return sum(int(count[0]) for n in notices if (count := re.match(r"\d+", n["message"])))


def sweep(file: Path, markdown: str, tree: Node) -> tuple[int, list[Loss]]:
    """The number of words in the text layer, and the losses."""
    printed, dispensable = printed_pages(markdown), dispensable_pages(tree)
    document, words, losses = pypdfium2.PdfDocument(file), 0, []
    for page in tree["pages"]:
        if any(notice["kind"] == "failed" or "garbled" in notice["message"] for notice in page["notices"]):
            continue  # Such a notice covers the page.
        number, counted = page["number"], counted_by(page["notices"])
        sheet = document[number - 1]
        text, accounted = sheet.get_textpage().get_text_range(), printed[number] + dispensable[number]
        words += len(text.split())
        if missing := missing_words(text, accounted, counted):
            missing = min(missing, missing_on_closer_look(sheet, accounted, counted), key=len)
        if missing:
            losses.append(Loss(file, number, missing))
    return words, losses


def sweep_folder(files: Sequence[Path], program: Path) -> tuple[int, list[Loss]]:
    words, losses = 0, []
    with tempfile.TemporaryDirectory() as scratch:
        for form in ("markdown", "json"):
            run([program, "read", "--no-cache", "--ocr", "off", "-f", form, "--out", scratch, *files], (0, 1))
        for file in files:
            markdown, tree = Path(scratch, f"{file.name}.md"), Path(scratch, f"{file.name}.json")
            if tree.exists():  # A file that is refused is not lost in silence.
                count, lost = sweep(file, markdown.read_text(), json.loads(tree.read_text()))
                words += count
                losses += lost
    return words, losses


def report(corpus: Path, program: Path) -> None:
    folders: dict[Path, list[Path]] = defaultdict(list)
    for file in sorted(corpus.rglob("*.pdf")):
        folders[file.parent].append(file)
    rows: list[dict[str, object]] = []
    details: list[dict[str, object]] = []
    for folder, files in folders.items():
        words, losses = sweep_folder(files, program)
        row: dict[str, object] = {"Set": folder.relative_to(corpus), "Files": len(files), "Words": words}
        rows.append(row | {"Lost": sum(len(loss.words) for loss in losses), "On pages": len(losses)})
        details += [
            {"File": loss.file.relative_to(corpus), "Page": loss.page, "Words": " ".join(loss.words)}
            for loss in losses
        ]
    print_table("sweep: words lost without a trace", rows)
    if details:
        print_table("sweep: which", details)


def run_all(kit: Kit) -> None:
    report(kit.folder / "corpus", BIFOLIO)


if __name__ == "__main__":  # python bench/sweep.py FOLDER PROGRAM
    report(Path(sys.argv[1]), Path(sys.argv[2]))
