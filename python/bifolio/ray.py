"""A Ray Data stage that turns documents into chunks for retrieval. Needs the `ray` extra."""

import json
from collections.abc import Iterator
from typing import Any

import pyarrow
import ray.data

from bifolio.client import BifolioError, Ocr, Reader

BLOCK = pyarrow.struct(
    [("anchor", pyarrow.string()), ("page", pyarrow.int32()), ("box", pyarrow.list_(pyarrow.float32()))]
)
SCHEMA = pyarrow.schema(
    [
        ("source", pyarrow.string()),
        ("chunk", pyarrow.int32()),
        ("headings", pyarrow.list_(pyarrow.string())),
        ("text", pyarrow.string()),
        ("blocks", pyarrow.list_(BLOCK)),
        ("notices", pyarrow.string()),
        ("error", pyarrow.string()),
    ]
)


class ChunkDocuments:
    """For `map_batches`. Each actor keeps one reader, so models load once."""

    def __init__(self, cores: int, ocr: Ocr, language: str | None) -> None:
        self._reader, self._ocr, self._language = Reader(jobs=cores, cache=False), ocr, language

    def __call__(self, batch: pyarrow.Table) -> Iterator[pyarrow.Table]:
        for document in batch.to_pylist():
            rows = self._chunks(document["bytes"] if "bytes" in document else document["path"])
            yield pyarrow.Table.from_pylist([row | {"source": document["path"]} for row in rows], SCHEMA)

    def _chunks(self, source: str | bytes) -> list[dict[str, Any]]:
        """At least one row, so that no document goes missing in silence."""
        try:
            result = self._reader.read(source, format="chunks", ocr=self._ocr, language=self._language)
        except BifolioError as error:
            return [{"error": str(error)}]
        rows = [
            json.loads(line) | {"chunk": n} for n, line in enumerate(filter(None, result.text.split("\n")))
        ]
        return [row | {"notices": result.notices or None} for row in rows or [{}]]


def chunk(
    documents: ray.data.Dataset,
    *,
    readers: int | None = None,
    cores: int = 1,
    ocr: Ocr = "auto",
    language: str | None = None,
) -> ray.data.Dataset:
    """`documents` has a `path` column, which every node can open, or `path` and `bytes` columns.

    Without `readers`, the pool of actors grows to fill the cluster.
    """
    return documents.map_batches(
        ChunkDocuments,
        fn_constructor_args=(cores, ocr, language),
        compute=ray.data.ActorPoolStrategy(size=readers),
        num_cpus=cores,
        batch_format="pyarrow",
        batch_size=1,
    )
