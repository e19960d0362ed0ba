#include "engine/page_window.h"

#include <span>

namespace bifolio::engine {

void PageWindow::grow(double tokens, double tokens_per_scan, std::size_t most_scans) {
  for (const std::size_t start = size_; size_ < pages_.size() && (size_ == start || tokens > 0); ++size_) {
    const Page* page = text_layer_ ? find_page(*text_layer_, pages_[size_]) : nullptr;
    const bool is_scan = !page || needs_reading_again(*page);
    if (is_scan && most_scans-- == 0) break;
    scans_ += is_scan;
    tokens -= std::max(page ? tokens_of(*page) : 0, is_scan ? tokens_per_scan : 0);
  }
}

PageSet PageWindow::pages() const {
  PageSet set;
  for (const int number : std::span(pages_).first(size_)) {
    if (set.empty() || set.back().last + 1 != number) set.push_back({number, number});
    set.back().last = number;
  }
  return set;
}

bool needs_reading_again(const Page& page) {
  return page.awaits_ocr || has_notice(page, Notice::Kind::pending);
}

double tokens_of(const Page& page) {
  constexpr double kBytesPerToken = 3.3, kTokensPerPiece = 2;
  double tokens = 0;
  for (const Block& block : page.blocks) {
    tokens += kTokensPerPiece + block.text.plain.size() / kBytesPerToken;
    for (const Cell& cell : block.table.cells)
      tokens += kTokensPerPiece + cell.text.plain.size() / kBytesPerToken;
  }
  return tokens;
}

}  // namespace bifolio::engine
