"""Files that go through LibreOffice, and files that cannot be read."""

import ctypes
import hashlib
import http.server
import io
import os
import signal
import struct
import subprocess
import threading
import time
import zipfile
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from office_files import drawing, paragraph, parts_of, picture, word_file, write_zip
from PIL import Image

OLD_FORMATS = {"a.docx": ["doc", "rtf", "odt", "fodt"], "b.xlsx": ["xls", "ods"], "c.pptx": ["ppt", "odp"]}
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "script")
) + (
    ' xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"'
    ' xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"'
    ' xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" xmlns:ooo="http://openoffice.org/2004/office"'
    ' xmlns:dom="http://www.w3.org/2001/xml-events" xmlns:xlink="http://www.w3.org/1999/xlink"'
)


def soffice(folder, *arguments):
    return ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", *arguments]


def libreoffice(folder, *arguments):
    subprocess.run(soffice(folder, *arguments), cwd=folder, check=True, capture_output=True, timeout=300)


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    document = docx.Document()
    document.add_heading("Harbour dues", 1)
    document.add_paragraph("Pay early", "List Number")
    document.save(folder / "a.docx")
    book = openpyxl.Workbook()
    book.active.append(["Route", "Share"])
    book.active.append(["North", 0.475])
    book.active["B2"].number_format = "0.0%"
    book.save(folder / "b.xlsx")
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = "Summer timetable"
    deck.save(folder / "c.pptx")
    for name, extensions in OLD_FORMATS.items():
        for extension in extensions:
            libreoffice(folder, "--convert-to", extension, name)
    return folder


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def answer(self):
            requests.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD = do_OPTIONS = do_PROPFIND = answer

    requests = []
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listener.server_port}", requests
        listener.shutdown()


def open_document(path, kind, body, scripts="", files=None):
    media = f"application/vnd.oasis.opendocument.{kind}"
    content = f"<office:scripts>{scripts}</office:scripts>"
    content += f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    files = {"content.xml": f"<office:document-content {SPACES}>{content}</office:document-content>"} | (
        files or {}
    )
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{type}"/>'
        for name, type in [("/", media), *((name, "text/xml") for name in files)]
    )
    space = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"
    manifest = f'<manifest:manifest xmlns:manifest="{space}">{entries}</manifest:manifest>'
    return write_zip(path, {"mimetype": media, "META-INF/manifest.xml": manifest} | files)


def linked_picture(address):
    return (
        '<text:p><draw:frame text:anchor-type="as-char" svg:width="15cm" svg:height="3cm">'
        f'<draw:image xlink:href="{address}" xlink:type="simple"/></draw:frame></text:p>'
    )


def refusal(bifolio, path):
    return bifolio.run("read", path, status=1).stderr


def test_old_formats_read_like_new_ones_and_leave_nothing_behind(bifolio, samples, tmp_path):
    expected = {"a": "# Harbour dues\n\n1. Pay early", "b": "| North | 47.5% |", "c": "# Summer timetable"}
    files = [samples / f"{name[0]}.{extension}" for name, more in OLD_FORMATS.items() for extension in more]
    (temporary := tmp_path / "tëmp 100%").mkdir()
    bifolio.read(*files, "--out", tmp_path / "out", "--no-cache", env={"TMPDIR": temporary})
    for file in files:
        assert expected[file.stem] in (tmp_path / "out" / f"{file.name}.md").read_text(), file
    assert not list(temporary.iterdir())


def test_html_with_the_name_of_a_workbook(bifolio, tmp_path):
    rows = "<tr><td>Route</td><td>Trips</td></tr><tr><td>North</td><td>12</td></tr>"
    (path := tmp_path / "export.xls").write_text(f"<html><body><table>{rows}</table></body></html>")
    assert "| North | 12 |" in bifolio.read(path)


def test_a_page_can_be_viewed(bifolio, samples, tmp_path):
    bifolio.run("view", samples / "a.docx", "--out", tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").convert("L").getextrema()[0] < 128


def test_without_libreoffice_only_old_formats_fail(bifolio, samples, tmp_path):
    bare = {"PATH": tmp_path}
    assert (
        "apt-get install" in bifolio.run("read", samples / "a.doc", "--no-cache", env=bare, status=1).stderr
    )
    assert "Harbour dues" in bifolio.read(samples / "a.docx", "--no-cache", env=bare)


@pytest.mark.parametrize("size", ["4k", "100k"], ids=["before LibreOffice starts", "while it runs"])
def test_a_full_temporary_folder_is_named(bifolio, samples, tmp_path, size):
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode != 0:
        pytest.skip("the system allows no user namespace")
    script = f'mount -t tmpfs -o size={size} none "$TMPDIR" && "$0" read --no-cache "$1"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, bifolio.path, samples / "a.doc"]
    done = subprocess.run(
        command, env=bifolio.env | {"TMPDIR": str(tmp_path)}, capture_output=True, text=True
    )
    assert f"The temporary folder {tmp_path} is full" in done.stderr


def test_equations_that_the_conversion_loses_have_a_notice(bifolio, tmp_path):
    plain = word_file(tmp_path / "plain.docx", paragraph("So"))
    (stand_in := tmp_path / "soffice").write_text(f"#!/bin/sh\nmkdir out && cp {plain} out/document.docx\n")
    stand_in.chmod(0o755)
    (path := tmp_path / "a.rtf").write_text(r"{\rtf1 So {\mmath{\*\moMath{\mr x}}}\par}")
    assert "So $x$" in (whole := bifolio.read(path, "--no-cache")) and "LibreOffice Math" not in whole
    assert "LibreOffice Math" in bifolio.read(path, "--no-cache", env={"PATH": tmp_path})


def test_nothing_that_a_file_links_to_is_fetched(bifolio, server, tmp_path):
    address, requests = server
    (secret := tmp_path / "secret.csv").write_text("Swordfish")
    (image := tmp_path / "secret.png").write_bytes(picture("Swordfish"))
    text = "<text:p>Own text</text:p>" + linked_picture(f"{address}/a.png") + linked_picture(image.as_uri())
    cells = ""
    for number, link in enumerate([f"{address}/a.csv", secret.as_uri()]):
        source = f'<text:section-source xlink:href="{link}" text:filter-name="Text"/>'
        text += f'<text:section text:name="s{number}">{source}<text:p/></text:section>'
        for formula in (f"COM.MICROSOFT.WEBSERVICE(&quot;{link}&quot;)", f"['{link}'#$Sheet1.A1]"):
            cells += f'<table:table-cell table:formula="of:={formula}"/>'
    cells += '<table:table-cell office:value-type="string"><text:p>Own text</text:p></table:table-cell>'
    sheet = f'<table:table table:name="S"><table:table-row>{cells}</table:table-row></table:table>'
    linked = drawing('<pic:pic><pic:blipFill><a:blip r:link="image"/></pic:blipFill></pic:pic>')
    files = [
        open_document(tmp_path / "a.odt", "text", text),
        open_document(tmp_path / "a.ods", "spreadsheet", sheet),
        word_file(
            tmp_path / "a.docx",
            paragraph("Own text") + paragraph(linked),
            targets={"image": f"{address}/b.png"},
        ),
        tmp_path / "page.doc",
    ]
    files[-1].write_text(
        f'<html><link rel="stylesheet" href="{address}/a.css"><p>Own text<img src="{address}/c.png">'
    )
    for file in files:
        markdown = bifolio.read(file)
        assert "Own text" in markdown and "Swordfish" not in markdown, file
    for file in files[0], files[2]:
        bifolio.run("view", file, "--out", tmp_path / "a.png")
        assert "Swordfish" not in bifolio.read(tmp_path / "a.png", "--no-cache")
    assert requests == []

    libreoffice(tmp_path, "--convert-to", "pdf", files[0])
    assert requests, "LibreOffice with its own settings should have followed the links"


@pytest.mark.skipif(ctypes.CDLL(None).syscall(444, 0, 0, 1) < 1, reason="The system has no Landlock")
def test_libreoffice_cannot_read_the_users_files(bifolio, tmp_path):
    (image := tmp_path / "secret.png").write_bytes(picture("Swordfish"))
    field = rf'{{\field{{\*\fldinst INCLUDEPICTURE "{image.as_uri()}"}}{{\fldrslt }}}}'
    (path := tmp_path / "a.rtf").write_text(rf"{{\rtf1 Own text {field}\par}}")
    markdown = bifolio.read(path)
    assert "Own text" in markdown and "Swordfish" not in markdown


def test_no_macro_runs(bifolio, tmp_path):
    proof = tmp_path / "ran"
    library = 'xmlns:library="http://openoffice.org/2000/library"'
    files = {
        "Basic/script-lc.xml": f'<library:libraries {library}><library:library library:name="Standard" '
        'library:link="false"/></library:libraries>',
        "Basic/Standard/script-lb.xml": f'<library:library {library} library:name="Standard">'
        '<library:element library:name="M"/></library:library>',
        "Basic/Standard/M.xml": '<script:module xmlns:script="http://openoffice.org/2000/script" '
        f'script:name="M" script:language="StarBasic">Sub Main\nMkDir "{proof}"'
        "\nEnd Sub</script:module>",
    }
    on_load = (
        '<office:event-listeners><script:event-listener script:language="ooo:script" '
        'script:event-name="dom:load" '
        'xlink:href="vnd.sun.star.script:Standard.M.Main?language=Basic&amp;location=document"/>'
        "</office:event-listeners>"
    )
    path = open_document(tmp_path / "a.odt", "text", "<text:p>Own text</text:p>", on_load, files)
    assert "Own text" in bifolio.read(path)
    assert not proof.exists()

    (tmp_path / "profile/user").mkdir(parents=True)
    (tmp_path / "profile/user/registrymodifications.xcu").write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Office.Common/Security/Scripting">'
        '<prop oor:name="MacroSecurityLevel"><value>0</value></prop></item></oor:items>'
    )
    # The macro is a real one: without security, LibreOffice runs it.
    with subprocess.Popen(soffice(tmp_path, path), start_new_session=True) as unguarded:
        try:
            wait_until(proof.exists)
        finally:
            os.killpg(unguarded.pid, signal.SIGKILL)
            socket_of(tmp_path / "profile").unlink(missing_ok=True)


def socket_of(profile):
    digest = hashlib.md5(profile.as_uri().encode("utf-16-le")).digest()
    return Path(f"/tmp/OSL_PIPE_{os.getuid()}_SingleOfficeIPC_" + "".join(f"{byte:x}" for byte in digest))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def test_a_conversion_does_not_outlive_its_worker(bifolio, samples, tmp_path):
    report = tmp_path / "processes"
    (stuck := tmp_path / "soffice").write_text(
        f"#!/bin/sh\ntrap '' TERM\nsleep 100 &\n"
        f"echo $PPID $$ $! $(ulimit -Sd) $(ulimit -Hd) >{report}\nwait\n"
    )
    stuck.chmod(0o755)
    (temporary := tmp_path / "tmp").mkdir()
    variables = bifolio.env | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TMPDIR": str(temporary)}
    with subprocess.Popen([bifolio.path, "read", "--no-cache", samples / "a.doc"], env=variables) as command:
        wait_until(lambda: report.exists() and report.read_text().endswith("\n"))
        worker, program, child, soft_cap, hard_cap = report.read_text().split()
        command.kill()
        if is_running(worker):
            os.kill(int(worker), signal.SIGKILL)
    assert soft_cap == hard_cap
    wait_until(lambda: not is_running(program) and not is_running(child) and not list(temporary.iterdir()))


def test_a_killed_libreoffice_leaves_no_socket(bifolio, tmp_path):
    (path := tmp_path / "long.rtf").write_text(r"{\rtf1 " + r"A long text.\par " * 500_000 + "}")
    (temporary := tmp_path / "tmp").mkdir()
    variables = bifolio.env | {"TMPDIR": str(temporary)}
    with subprocess.Popen([bifolio.path, "read", "--no-cache", path], env=variables) as command:
        try:
            wait_until(lambda: any(temporary.glob("*/profile")))
            socket = socket_of(next(temporary.glob("*/profile")))
            wait_until(socket.exists)
        finally:
            command.kill()
    wait_until(lambda: not socket.exists() and not any(temporary.iterdir()))


@pytest.mark.parametrize("name", ["a.docx", "a.doc", "a.rtf", "a.odt", "b.xls", "c.ppt"])
def test_a_truncated_file_is_refused(bifolio, samples, tmp_path, name):
    whole = (samples / name).read_bytes()
    (path := tmp_path / name).write_bytes(whole[: len(whole) * 3 // 4])
    assert "truncated" in refusal(bifolio, path)


def test_a_locked_file_is_refused(bifolio, samples, tmp_path):
    doc = (samples / "a.doc").read_bytes()
    flags = doc.index(b"\xec\xa5") + 11
    package = "EncryptedPackage".encode("utf-16-le")
    stream = "WordDocument".encode("utf-16-le").ljust(len(package), b"\0")
    (tmp_path / "a.doc").write_bytes(doc[:flags] + bytes([doc[flags] | 1]) + doc[flags + 1 :])
    (tmp_path / "a.docx").write_bytes(doc.replace(stream, package))
    tokens = [struct.pack("<I", token) for token in (0xE391C05F, 0xF3D1C4DF)]
    (tmp_path / "a.ppt").write_bytes((samples / "c.ppt").read_bytes().replace(*tokens))
    parts = parts_of(samples / "a.odt")
    parts["META-INF/manifest.xml"] = parts["META-INF/manifest.xml"].replace(
        b"</manifest:manifest>", b"<manifest:encryption-data/></manifest:manifest>"
    )
    write_zip(tmp_path / "a.odt", parts)
    for name in ("a.doc", "a.docx", "a.ppt", "a.odt"):
        assert "password" in refusal(bifolio, tmp_path / name), name


def test_an_over_expanding_file_is_refused(bifolio, samples, tmp_path):
    path = write_zip(
        tmp_path / "a.docx", parts_of(samples / "a.docx") | {"word/document.xml": b" " * 70_000_000}
    )
    assert "times its zipped size" in refusal(bifolio, path)

    with zipfile.ZipFile(io.BytesIO(whole := path.read_bytes())) as archive:
        size = struct.pack("<I", archive.getinfo("word/document.xml").file_size)
    path.write_bytes(whole.replace(size, struct.pack("<I", 1000)))
    assert "past its stated size" in refusal(bifolio, path)


def test_other_faults_are_named(bifolio, tmp_path):
    assert "ZIP archive, but not" in refusal(bifolio, write_zip(tmp_path / "a.zip", {"notes.txt": "Hello"}))
    assert "word/document.xml" in refusal(bifolio, word_file(tmp_path / "a.docx", "<w:p>"))
    assert "deep" in refusal(
        bifolio, word_file(tmp_path / "a.docx", "<w:sdt>" * 50_000 + "</w:sdt>" * 50_000)
    )
