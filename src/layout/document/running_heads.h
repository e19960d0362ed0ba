#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/document/margin_rows.h"

namespace bifolio::layout {

// What stands in the margins of the sample's pages.
class RunningHeads {
 public:
  RunningHeads(Pages sample, float body_size);

  // Labels the running heads, running feet and number of a page of the text layer.
  void label(Page& page) const;

 private:
  struct Mark {
    int page = 0;
    Edge edge = Edge::top;
    float depth = 0, size = 0;
    bool clear = false;   // A single line, well apart from the text.
    bool titled = false;  // Set as a heading might be.
    std::string letters;
    std::vector<int> numbers;
  };

  Mark mark_of(const Page& page, const Block& block, const MarginRow& row, Edge edge) const;
  bool is_running(const Page& page, const Block& block, const Mark& mark) const;
  bool recurs(const Mark& mark) const;
  // The page's own number, if the block begins or ends with it.
  std::string_view own_number(const Page& page, const Block& block) const;

  float body_size_ = 0;
  int pages_ = 0;  // Those with text.
  std::vector<Mark> marks_;
  std::vector<int> offsets_;  // From the place of a page in the file to its printed number.
};

}  // namespace bifolio::layout
