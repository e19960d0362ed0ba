#include "query/heads.h"

#include <algorithm>
#include <unordered_map>

#include "model/unicode.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

constexpr float kMargin = 0.12F;  // Of the page's height.
constexpr std::uint64_t kPageNumberKey = hashed(kEmptyHash, 1);

std::string without_digits(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || is_digit(c); });
  return text;
}

bool is_at_edge(const Segment& segment) {
  const auto& [page, block] = segment.stretches[0].part;
  return !segment.is_row() && !block->box.empty() &&
         (block->box.bottom < kMargin * page->height || block->box.top > (1 - kMargin) * page->height);
}

}  // namespace

Heads::Heads(const Document& original, const Document& modified) {
  for (const Document* document : {&original, &modified}) {
    page_counts_.push_back(std::to_string(document->page_count));
    std::unordered_map<std::string_view, int> first_pages;
    for (const Page& page : document->pages) {
      for (const Block& block : page.blocks) {
        if (!is_furniture(block.kind)) continue;
        const auto [first, is_new] = first_pages.try_emplace(block.text.plain, page.number);
        if (is_new) wordings_.insert(without_digits(block.text.plain));
        // The Office readers know a page number by its field, and have taken it out.
        if (first->second != page.number || block.origin == Origin::office)
          verbatim_.insert(block.text.plain);
      }
    }
  }
}

bool Heads::include(const Segment& segment) const {
  return is_furniture(segment.kind) || (segment.kind != BlockKind::heading && is_at_edge(segment) &&
                                        wordings_.contains(without_digits(segment.text.plain)));
}

void Heads::drop_page_number(std::vector<Word>& words, std::size_t first, const Segment& head) const {
  const std::string_view text = head.text.plain;
  if (head.kind != BlockKind::page_number && verbatim_.contains(text)) return;
  const std::vector<Word> all(words.begin() + first, words.end());
  words.resize(first);
  if (head.kind == BlockKind::page_number) return;
  const Page& page = *head.stretches[0].part.page;
  const auto word = [&](std::size_t i) {
    return i < all.size() ? lower_case(text.substr(all[i].begin, all[i].end - all[i].begin)) : "";
  };
  const auto is_number = [&](std::size_t i) {
    return i < all.size() && std::ranges::all_of(word(i), is_digit);
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool is_named = word(i) == "page" && is_number(i + 1);
    if (!is_named && word(i) != std::to_string(page.number) && word(i) != lower_case(page.label)) {
      words.push_back(all[i]);
      continue;
    }
    // The 1 of "Draft 1" may be on page 1 by chance, so it stays, to be shown if it becomes another number.
    if (!is_named && i > 0 && !all[i - 1].is_mark && text[all[i].begin - 1] != '\t') {
      words.push_back(all[i]);
      words.back().key = kPageNumberKey;
    }
    i += is_named;
    const bool has_total = (word(i + 1) == "of" || word(i + 1) == "/") && is_number(i + 2) &&
                           (is_named || std::ranges::contains(page_counts_, word(i + 2)));
    if (has_total) i += 2;
    // The marks that set the number apart go with it.
    while (words.size() > first && words.back().is_mark) words.pop_back();
    while (i + 1 < all.size() && all[i + 1].is_mark) ++i;
  }
}

}  // namespace bifolio::query
