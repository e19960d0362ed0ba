"""Office files from raw XML, and a flat view of what Bifolio reads from them."""

import io
import zipfile

from PIL import Image, ImageDraw, ImageFont
from trees import blocks_of

TRANSITIONAL = "http://schemas.openxmlformats.org/{}/2006/{}"
STRICT = "http://purl.oclc.org/ooxml/{}/{}"


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def relationships(targets, scheme=TRANSITIONAL):
    """Each relationship's id is also its type."""
    base = scheme.format("officeDocument", "relationships")
    return (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        + "".join(
            f'<Relationship Id="{kind}" Type="{base}/{kind}" Target="{target}"'
            + (' TargetMode="External"/>' if "://" in target else "/>")
            for kind, target in targets.items()
        )
        + "</Relationships>"
    )


def word_file(path, body, scheme=TRANSITIONAL, targets=None, files=None, **parts):
    """A keyword such as styles= or footnotes= gives the content of that part."""
    spaces = {
        "w": scheme.format("wordprocessingml", "main"),
        "r": scheme.format("officeDocument", "relationships"),
        "m": scheme.format("officeDocument", "math"),
        "a": scheme.format("drawingml", "main"),
        "c": scheme.format("drawingml", "chart"),
        "dgm": scheme.format("drawingml", "diagram"),
        "pic": scheme.format("drawingml", "picture"),
        "wp": scheme.format("drawingml", "wordprocessingDrawing"),
        "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
        "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
        "v": "urn:schemas-microsoft-com:vml",
    }
    declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in spaces.items())
    own = {name: f"{name}.xml" for name in parts} | (targets or {})
    parts["document"] = f"<w:body>{body}</w:body>"
    return write_zip(
        path,
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Override PartName="/word/document.xml" ContentType="application/'
            'vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
            "_rels/.rels": relationships({"officeDocument": "word/document.xml"}, scheme),
            "word/_rels/document.xml.rels": relationships(own, scheme),
        }
        | {f"word/{name}.xml": f"<w:{name} {declared}>{xml}</w:{name}>" for name, xml in parts.items()}
        | {f"word/{name}": content for name, content in (files or {}).items()},
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def drawing(data, kind="picture"):
    return (
        '<w:r><w:drawing><wp:inline><wp:extent cx="2540000" cy="1270000"/><wp:docPr id="1" name="Drawing"/>'
        f'<a:graphic><a:graphicData uri="{TRANSITIONAL.format("drawingml", kind)}">{data}</a:graphicData>'
        "</a:graphic></wp:inline></w:drawing></w:r>"
    )


def picture(text):
    image = Image.new("RGB", (900, 160), "white")
    ImageDraw.Draw(image).text((30, 50), text, "black", ImageFont.load_default(48))
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def outline(bifolio, path):
    """Each block as (anchor, type, text)."""
    return [(b["id"], b["type"], b.get("text", "")) for b in blocks_of(bifolio.tree(path, "--ocr", "off"))]


def notices(bifolio, path):
    """The messages, as one text."""
    tree = bifolio.tree(path, "--ocr", "off", status=None)
    return "\n".join(notice["message"] for owner in [tree, *tree["pages"]] for notice in owner["notices"])


def texts(bifolio, path):
    return [
        f"{b.get('marker', '')} {b['text']}".strip() for b in blocks_of(bifolio.tree(path, "--ocr", "off"))
    ]
