#include <algorithm>

#include "layout/layout.h"

namespace bifolio::layout {
namespace {

constexpr int kOpeningPages = 8;  // Titles and the first sections show most styles.
constexpr int kSpreads = 8;       // Pairs of facing pages, since running heads alternate.

}  // namespace

std::vector<int> sample_pages(int page_count) {
  std::vector<int> pages;
  const int rest = page_count - kOpeningPages;
  const int opening = rest <= 2 * kSpreads ? page_count : kOpeningPages;
  for (int page = 1; page <= opening; ++page) pages.push_back(page);
  for (int i = 0; i < kSpreads && opening < page_count; ++i) {
    const int page = kOpeningPages + 1 + i * rest / kSpreads;
    pages.insert(pages.end(), {page, page + 1});
  }
  return pages;
}

void assemble(Document& document) {
  for (Page& page : document.pages)
    for (Block& block : page.blocks)
      if (block.kind == BlockKind::heading) block.level = std::max(block.level, 1);
}

}  // namespace bifolio::layout
