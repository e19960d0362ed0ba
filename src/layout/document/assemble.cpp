// A page's labels depend on that page and on the sample, and its links on those and the page before. Nothing
// depends on which other pages were asked for, and so any range reads like that part of the whole.
#include <algorithm>
#include <ranges>

#include "layout/document/furniture.h"
#include "layout/document/headings.h"
#include "layout/document/levels.h"
#include "layout/document/links.h"
#include "layout/layout.h"

namespace bifolio::layout {
namespace {

constexpr int kOpeningPages = 8;  // Titles and the first sections show most styles.
constexpr int kSpreads = 8;       // Pairs of facing pages, since running heads alternate.

std::vector<const Page*> sample_of(const Document& document) {
  std::vector<const Page*> sample;
  for (const int number : sample_pages(document.page_count))
    if (const Page* page = find_page(document, number)) sample.push_back(page);
  return sample;
}

void label_all_bookmarked(Document& document, const Body& body) {
  std::vector<const Bookmark*> bookmarks;
  bookmarks.reserve(document.bookmarks.size());
  for (const Bookmark& bookmark : document.bookmarks) bookmarks.push_back(&bookmark);
  std::ranges::stable_sort(bookmarks, {}, &Bookmark::page);
  for (Page& page : document.pages)
    label_bookmarked(page, std::ranges::equal_range(bookmarks, page.number, {}, &Bookmark::page), body);
}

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
  const std::vector<const Page*> sample = sample_of(document);
  label_furniture(document, sample);
  const Body body = body_of(sample, false);
  label_all_bookmarked(document, body);
  for (Page& page : document.pages)
    label_headings(page, body.type.size > 0 ? body : body_of(page, false), false);

  // Backwards, so that no page sees what the page before has taken from the one before that.
  for (auto [later, earlier] : document.pages | std::views::reverse | std::views::pairwise)
    if (earlier.number + 1 == later.number) resume_list(later, earlier);

  const Levels levels(sample, body.tagged_headings);
  const Page* previous = nullptr;
  for (Page& page : document.pages) {
    levels.settle(page);
    // OCR's blocks are compared only with each other, on their own page.
    const Body scanned = body_of(page, true);
    label_headings(page, scanned, true);
    settle_scanned_levels(page, scanned.type.size, document.page_count == 1);
    if (previous && previous->number + 1 != page.number) previous = nullptr;
    link_blocks(page, previous, body.type.size > 0 ? body : scanned);
    previous = &page;
  }
  for (Page& page : document.pages) strip_markers(page);
}

}  // namespace bifolio::layout
