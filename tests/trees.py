"""Flat views of a result in JSON."""


def blocks_of(node):
    """The blocks in reading order, without the sections that hold them."""
    for child in node.get("children", []):
        if child["type"] != "section":
            yield child
        yield from blocks_of(child)


def texts_of(tree):
    return [block["text"] for block in blocks_of(tree) if block.get("text")]


def notices_of(tree):
    return [notice for page in tree["pages"] for notice in page["notices"]]
