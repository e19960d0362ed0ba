// What stands in the margins of the sample's pages, for asking how a block compares with it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "layout/document/margin_rows.h"

namespace bifolio::layout {

// A block in a margin, as pages are compared by it.
struct MarginMark {
  int page = 0;
  Edge edge = Edge::top;
  float depth = 0, size = 0;
  bool clear = false;  // A single line, well apart from the text.
  bool small = false, large = false;
  bool titled = false;      // Set as a heading might be.
  bool plain = false;       // Set like the body.
  std::string_view number;  // The page's own, if the block holds it.
  std::string wording;      // Without that number.
  std::string letters;
};

// Counts of the sample's pages, with the block's own.
struct Recurrence {
  int pages = 0;        // That have text.
  int worded = 1;       // That have its wording about there. In small type, any numbers may differ.
  int placed = 1;       // That have a clear line of its size just there.
  bool varies = false;  // Some facing the same way have other words there.
};

class SampleMargins {
 public:
  SampleMargins(Pages sample, const Typography& body);

  MarginMark mark_of(const Page& page, const Block& block, const MarginRow& row,
                     const Typography& body) const;
  Recurrence recurrence_of(const MarginMark& mark) const;
  // Whether the number is the one that the sample leads one to expect on the page.
  bool is_own_number(const Page& page, std::string_view number) const;
  // Whether nearly every page has these very words in large type, wherever they stand.
  bool is_banner(const Block& block) const;

 private:
  std::string_view own_number(const Page& page, const Block& block, bool like_text) const;

  int pages_ = 0;
  std::vector<MarginMark> marks_;
  std::map<std::string, int, std::less<>> banners_;  // With how many pages have each.
  std::vector<int> offsets_;  // From the place of a page in the file to its printed number.
};

// Ems of white between furniture and text.
constexpr float kClearance = 0.9f;

}  // namespace bifolio::layout
