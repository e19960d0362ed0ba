"""Strict JSON Schemas of NextPDF Connect's responses: no unknown key, and a box on every node and cell."""

from jsonschema import Draft202012Validator


def record(optional=None, **keys):
    properties = {**keys, **(optional or {})}
    return {"type": "object", "properties": properties, "required": list(keys), "additionalProperties": False}


def many(items):
    return {"type": "array", "items": items}


def nullable(schema):
    return {**schema, "type": [schema["type"], "null"]}


TEXT, FLAG = {"type": "string"}, {"type": "boolean"}
COUNT, POSITIVE = {"type": "integer", "minimum": 0}, {"type": "integer", "minimum": 1}
FRACTION = {"type": "number", "minimum": 0, "maximum": 1}
ID = {"type": "string", "pattern": r"^ast:[0-9a-f]{6}:\d+:\d+$"}
TYPES = "document section heading paragraph list list_item table table_row table_cell figure code annotation"
TYPE = {"enum": [*TYPES.split(), "artifact", "form_field"]}
BOX = record(x=FRACTION, y=FRACTION, width=FRACTION, height=FRACTION)
META = record(etag=TEXT, pages_processed=COUNT)
ATTRIBUTES = {"type": "object", "properties": {"level": {**POSITIVE, "maximum": 6}}}
FIELDS = dict(
    id=ID, type=TYPE, page_index=COUNT, bbox=BOX, text_content=nullable(TEXT), attributes=ATTRIBUTES
)
NODE = {"$ref": "#/$defs/node"}
DEFINITIONS = {
    "node": record(**FIELDS, children=many(NODE), pdf_object_number=nullable(COUNT), mcid=nullable(COUNT))
}
HASH = {"type": ["string", "null"], "pattern": "^[0-9a-f]{16}$"}
ANCHOR = record(node_id=ID, page_index=COUNT, bbox=BOX, confidence=FRACTION, content_hash=HASH)
BLOCK = record(text=TEXT, citation=ANCHOR, node_type=TYPE, chunk_index=nullable(COUNT), depth=COUNT)
CELL = record(
    row=COUNT,
    col=COUNT,
    row_span=POSITIVE,
    col_span=POSITIVE,
    text=nullable(TEXT),
    bbox=BOX,
    confidence=FRACTION,
)
TABLE = record(
    table_node_id=ID,
    page_index=COUNT,
    citation_anchor=ANCHOR,
    row_count=POSITIVE,
    col_count=POSITIVE,
    rows=many(many(CELL)),
)
ENTRY = record(
    type={"enum": ["added", "removed", "changed"]},
    node_id=ID,
    node_type=TYPE,
    page_index=COUNT,
    text_preview={**nullable(TEXT), "maxLength": 120},
)
SUMMARY = record(added_node_count=COUNT, removed_node_count=COUNT, changed_node_count=COUNT)
NOTICE = record({"pages": many(COUNT)}, kind=TEXT, message=TEXT)
GAPS = dict(notices=many(NOTICE), truncated=FLAG, next_page_index=COUNT, omitted_node_count=POSITIVE)

RESPONSES = {
    "/v1/ast/document": record(
        GAPS,
        schemaVersion={"const": "1.0"},
        sourceHash={**TEXT, "pattern": "^[0-9a-f]{64}$"},
        pageCount=POSITIVE,
        root=NODE,
    ),
    "/v1/ast/extract-cited-text": record(GAPS, blocks=many(BLOCK)),
    "/v1/ast/search": record(
        GAPS,
        nodes=many(record(**FIELDS, children_count=COUNT)),
        total_matches=COUNT,
        truncated=FLAG,
        _meta=META,
    ),
    "/v1/ast/node": record(GAPS, node=NODE, _meta=META),
    "/v1/tools/extract_cited_tables": record(GAPS, tables=many(TABLE), table_count=COUNT, _meta=META),
    "/v1/tools/get_ast_diff": record(
        GAPS,
        original_page_count=POSITIVE,
        modified_page_count=POSITIVE,
        summary=SUMMARY,
        diff=many(ENTRY),
        _meta=META,
    ),
}


def validate(path, body):
    Draft202012Validator({**RESPONSES[path], "$defs": DEFINITIONS}).validate(body)
    return body


def nodes_of(node):
    yield node
    for child in node["children"]:
        yield from nodes_of(child)
