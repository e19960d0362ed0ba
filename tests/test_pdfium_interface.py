"""PDFium comes without headers, so the declarations are checked against the bindings in its wheel."""

import ctypes
import re

import pypdfium2.raw as bindings
import pytest
from conftest import ROOT

HEADER = (ROOT / "src/pdf/pdfium.h").read_text()
FUNCTIONS = re.findall(r"^([\w *]+?) ((?:FPDF|FORM_)\w+)\(([^)]*)\);", HEADER, re.MULTILINE)
SCALARS = {
    "unsigned long": ctypes.c_ulong,
    "size_t": ctypes.c_size_t,
    "unsigned": ctypes.c_uint,
    "int": ctypes.c_int,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "char16_t": ctypes.c_ushort,
}
CONSTANTS = {
    "kErrorPassword": "FPDF_ERR_PASSWORD",
    "kErrorSecurity": "FPDF_ERR_SECURITY",
    "kObjectText": "FPDF_PAGEOBJ_TEXT",
    "kObjectPath": "FPDF_PAGEOBJ_PATH",
    "kObjectImage": "FPDF_PAGEOBJ_IMAGE",
    "kObjectShading": "FPDF_PAGEOBJ_SHADING",
    "kObjectForm": "FPDF_PAGEOBJ_FORM",
    "kSegmentLine": "FPDF_SEGMENT_LINETO",
    "kSegmentCurve": "FPDF_SEGMENT_BEZIERTO",
    "kSegmentMove": "FPDF_SEGMENT_MOVETO",
    "kBitmapGray": "FPDFBitmap_Gray",
    "kBitmapBgr": "FPDFBitmap_BGR",
    "kRenderAnnotations": "FPDF_ANNOT",
    "kAnnotationLink": "FPDF_ANNOT_LINK",
    "kAnnotationFreeText": "FPDF_ANNOT_FREETEXT",
    "kAnnotationLine": "FPDF_ANNOT_LINE",
    "kAnnotationSquare": "FPDF_ANNOT_SQUARE",
    "kAnnotationCircle": "FPDF_ANNOT_CIRCLE",
    "kAnnotationPolygon": "FPDF_ANNOT_POLYGON",
    "kAnnotationHighlight": "FPDF_ANNOT_HIGHLIGHT",
    "kAnnotationStrikeOut": "FPDF_ANNOT_STRIKEOUT",
    "kAnnotationStamp": "FPDF_ANNOT_STAMP",
    "kAnnotationInk": "FPDF_ANNOT_INK",
    "kAnnotationWatermark": "FPDF_ANNOT_WATERMARK",
    "kAnnotationFile": "FPDF_ANNOT_FILEATTACHMENT",
    "kAnnotationPopup": "FPDF_ANNOT_POPUP",
    "kAnnotationWidget": "FPDF_ANNOT_WIDGET",
    "kFieldCheckBox": "FPDF_FORMFIELD_CHECKBOX",
    "kFieldRadio": "FPDF_FORMFIELD_RADIOBUTTON",
    "kFieldCombo": "FPDF_FORMFIELD_COMBOBOX",
    "kFieldList": "FPDF_FORMFIELD_LISTBOX",
    "kFieldText": "FPDF_FORMFIELD_TEXTFIELD",
    "kFieldSignature": "FPDF_FORMFIELD_SIGNATURE",
    "kFlagHidden": "FPDF_ANNOT_FLAG_HIDDEN",
    "kFlagNoView": "FPDF_ANNOT_FLAG_NOVIEW",
    "kFlattenAsShown": "FLAT_NORMALDISPLAY",
    "kFlattened": "FLATTEN_SUCCESS",
    "kSaveDecrypted": "FPDF_REMOVE_SECURITY",
    "kActionUri": "PDFACTION_URI",
    "kFormTypeXfa": "FORMTYPE_XFA_FULL",
}


def fits(declared, bound):
    declared = declared.strip().removeprefix("const ")
    scalar = next((kind for name, kind in SCALARS.items() if re.match(rf"{name}\b", declared)), None)
    if declared == "void":
        return bound is None
    if "*" not in declared:
        return bound is scalar
    if scalar:
        return getattr(bound, "_type_", None) is scalar
    return bound in (ctypes.c_void_p, ctypes.c_char_p) or hasattr(bound, "contents")


def test_every_declaration_is_found():
    assert len(FUNCTIONS) == len(re.findall(r"\b(?:FPDF|FORM_)\w+\(", HEADER)) > 0


def test_signatures_match_the_bindings():
    for result, name, parameters in FUNCTIONS:
        function = getattr(bindings, name)
        declared = [result, *filter(None, parameters.split(","))]
        for ours, theirs in zip(declared, [function.restype, *function.argtypes], strict=True):
            assert fits(ours, theirs), f"{name}: {ours} is {theirs}"


def test_constants_match_the_bindings():
    declared = {name: int(value, 0) for name, value in re.findall(r"\b(k\w+) = (\w+)", HEADER)}
    assert declared == {ours: getattr(bindings, theirs) for ours, theirs in CONSTANTS.items()}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Matrix", bindings.FS_MATRIX),
        ("Position", bindings.FS_POINTF),
        ("Rect", bindings.FS_RECTF),
        ("QuadPoints", bindings.FS_QUADPOINTSF),
        ("ImageMetadata", bindings.FPDF_IMAGEOBJ_METADATA),
    ],
)
def test_structures_match_the_bindings(ours, theirs):
    lines = re.findall(r"(\w+) ([^;]*);", re.search(rf"struct {ours} {{([^}}]*)}}", HEADER)[1])
    assert [(name, SCALARS[kind]) for kind, names in lines for name in names.split(", ")] == list(
        theirs._fields_
    )


def test_the_form_callbacks_have_room():
    slots = int(re.search(r"callbacks\[(\d+)\]", HEADER)[1])
    assert (slots + 1) * ctypes.sizeof(ctypes.c_void_p) >= ctypes.sizeof(bindings.FPDF_FORMFILLINFO)
