"""Reads PDFs, scans, photos and Office files, by driving the `bifolio` program in this package."""

from bifolio.client import BifolioError, Reader, Result, Source, read, tree

__all__ = ["BifolioError", "Reader", "Result", "Source", "read", "tree"]
