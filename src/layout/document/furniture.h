// Running heads, running feet and page numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/document/body.h"

namespace bifolio::layout {

// The number in "12", "xiv", "- 12 -", "Page 12 of 30" and the like; empty if the text says anything else.
std::string_view printed_number(std::string_view text);

// What stands in the margins of the sample's pages.
class RunningHeads {
 public:
  RunningHeads(Pages sample, float body_size);

  // Labels what repeats in the margins of the page, and its number.
  void label(Page& page) const;

 private:
  struct Mark {
    int page = 0;
    bool top = false;
    float depth = 0;  // From the nearest edge of the page.
    float size = 0;
    bool clear = false;  // A single row, well apart from the text.
    std::string wording;
  };

  bool is_running(const Page& page, const Block& block, bool top, float clearance) const;
  bool recurs(const Mark& mark) const;
  // The page's own number, if the block begins or ends with it.
  std::string_view own_number(const Page& page, const Block& block) const;
  static Mark mark_of(const Page& page, const Block& block, bool top);

  std::vector<Mark> marks_;
  std::vector<int> offsets_;  // From the place of a page in the file to its printed number.
  int pages_ = 0;
  float body_size_ = 0;
};

// For a page with no others to compare with: small print that stands alone in a margin is taken for
// furniture.
void label_lone_page(Page& page, const Box& frame, bool scanned);

// Takes the page's label from its printed number, unless the file gives it one.
void take_label(Page& page);

}  // namespace bifolio::layout
