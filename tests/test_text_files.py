import pytest
from office_files import notices, outline


def test_plain_text_has_paragraphs_and_pages(bifolio, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(
        b"# Not a heading,\r\njust a line.\r\n \r\nif a:\r\n    b\r\n\fNext"
    )
    assert outline(bifolio, path) == [
        ("p1.1", "paragraph", "# Not a heading,\njust a line."),
        ("p1.2", "code", "if a:\n    b"),
        ("p2.1", "paragraph", "Next"),
    ]


@pytest.mark.parametrize("line", ["Well, perhaps.", "12:00:05,123 started", '{"a":1,"b":2}'])
def test_lines_with_commas_are_no_table(bifolio, tmp_path, line):
    (path := tmp_path / "a.txt").write_text(f"{line}\n" * 4)
    assert [kind for _, kind, _ in outline(bifolio, path)] == ["paragraph"]


def test_a_log_is_cut_into_short_blocks(bifolio, tmp_path):
    lines = [f"event {n} was recorded" for n in range(2000)]
    (path := tmp_path / "a.log").write_text("\n".join(lines))
    blocks = [text for _, _, text in outline(bifolio, path)]
    assert "\n".join(blocks).split("\n") == lines and max(map(len, blocks)) < 5000


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", "Zoë paid 5 € for the crêpe."),
        ("utf-8", "café"),
        ("utf-8-sig", "café"),
        ("utf-16", "Zoë paid 5 € for the crêpe."),
        ("cp1252", "Le café où nous étions a fermé à Noël, après l’été."),
        ("cp1251", "Паром отправляется от северного причала каждое утро."),
        ("mac_cyrillic", "Паром Отправляется От Северного Причала, а прибывает вечером."),
        ("shift_jis", "フェリーは毎朝、北の桟橋から出発します。"),
        ("iso2022_jp", "フェリーは毎朝、北の桟橋から出発します。"),
        ("gb18030", "渡轮每天早上从北码头出发，下午返回我们的城市。"),
    ],
)
def test_encodings(bifolio, tmp_path, encoding, text):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    markdown = bifolio.read(path)
    assert text in markdown
    assert ("does not state its encoding" in markdown) == (not encoding.startswith("utf"))


def test_a_character_that_is_cut_short_does_not_change_the_encoding(bifolio, tmp_path):
    text = "Größe und Maß für Öl. " * 20
    (path := tmp_path / "a.txt").write_bytes(f"{text}ü".encode()[:-1])
    assert outline(bifolio, path) == [("p1.1", "paragraph", f"{text}\ufffd")]
    assert "was read as UTF-8" in bifolio.read(path)


def test_markdown_keeps_its_structure(bifolio, tmp_path):
    source = (
        "# Ferries\n\nSail **daily** from [the pier](https://example.org), with `code`.\n\n"
        "3. Board\n   - Sit\n4. Land\n\n```\nx = 1\n```\n"
    )
    table = "| Route | Trips |\n|---|---|\n| North | 12 |\n"
    (path := tmp_path / "a.md").write_text(
        f"---\ntags: sea\n---\n{source}\n{table}\nSee[^n].\n\n[^n]: A note.\n"
    )
    markdown = bifolio.read(path)
    assert source in markdown and table in markdown
    assert outline(bifolio, path)[0][1:] == ("code", "tags: sea")
    assert outline(bifolio, path)[-1][1:] == ("footnote", "A note.")
    assert source in bifolio.read("-", stdin=source.encode())


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_no_letter_vanishes_when_the_encoding_is_guessed_wrong(bifolio, tmp_path, encoding):
    text = "Herr Müller fährt über die Brücke nach Köln."
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    [(_, _, read)] = outline(bifolio, path)
    assert len(read) == len(text)
    lost = read.count("\ufffd")
    assert (lost > 0) == (f"(characters: {lost})" in notices(bifolio, path))


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.html", "<!DOCTYPE html>\n<p>Caf&eacute;</p>", "HTML"),
        (
            "a.doc",
            "Subject: Export\nMIME-Version: 1.0\nContent-Type: multipart/related\n\nCaf=C3=A9",
            "MHTML",
        ),
        ("a.eml", "To: a@example.org\r\nContent-Transfer-Encoding: base64\r\n\r\nQ2Fmw6k=", "mail"),
        ("a.xml", '<?xml version="1.0"?>\n<pkg:package xmlns:pkg="urn:x"></pkg:package>', "Flat OPC"),
    ],
)
def test_the_source_of_a_document_does_not_pass_for_its_text(bifolio, tmp_path, name, content, kind):
    (path := tmp_path / name).write_text(content)
    assert kind in bifolio.run("read", path, status=1).stderr
    assert "INCOMPLETE" in bifolio.run("verify", "Café au lait", path, status=None).stdout


def test_text_that_only_mentions_markup_has_no_notice(bifolio, tmp_path):
    (path := tmp_path / "a.txt").write_text("Note: use <html> here.\n\nMIME-Version: 1.0 comes first.")
    assert notices(bifolio, path) == ""
