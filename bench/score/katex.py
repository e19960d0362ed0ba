"""Renders formulas for olmOCR-bench's tests, in the system's Chromium."""

import functools
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any
from unittest.mock import patch

from olmocr.bench import tests
from olmocr.bench.katex import render
from playwright.sync_api import Page, sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update"]


class WarmPage:
    """The benchmark loads KaTeX in a new page for every formula. This stands in for its browser, and loads once."""

    def __init__(self, page: Page) -> None:
        self.page, self.loaded = page, False

    def new_page(self) -> "WarmPage":
        return self

    def close(self) -> None:
        self.loaded = True

    def __getattr__(self, name: str) -> Any:
        return (lambda *_, **__: None) if self.loaded and name != "evaluate" else getattr(self.page, name)


@contextmanager
def formula_renderer() -> Iterator[None]:
    # The benchmark prints every formula that it cannot render.
    with sync_playwright() as playwright, redirect_stdout(None):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = WarmPage(browser.new_page(viewport={"width": 800, "height": 400}))
        rendered = functools.cache(lambda tex: render._do_render(page, tex, "white", "black", 24, False))
        with patch.object(tests, "render_equation", rendered):
            yield
