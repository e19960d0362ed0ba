#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/document.h"

namespace bifolio::query {

struct OutlineEntry {
  std::string anchor;
  std::string title;
  int depth = 1;
  int page = 0;
};

// Sections, numbered clauses and tables, in order. Bookmarks stand in where no heading was found; sheets and
// slides are listed even when they have no title.
std::vector<OutlineEntry> outline_of(const Document& document);

// A nested Markdown list, each line an anchor and a title.
std::string outline_markdown(std::span<const OutlineEntry> entries);
// The members of a JSON array.
std::string outline_json(std::span<const OutlineEntry> entries);

// The headings that are open at some point of a walk through a document, outermost first.
class HeadingPath {
 public:
  void pass(const Page& page, const Block& block);
  const std::vector<std::string>& titles() const { return titles_; }

 private:
  std::vector<int> levels_;
  std::vector<std::string> titles_;
};

// The headings above a block, or above the top of the page when the block is null.
HeadingPath headings_above(const Document& document, const Page& page, const Block* block);

}  // namespace bifolio::query
