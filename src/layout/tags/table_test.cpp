#include <gtest/gtest.h>

#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

TEST(TaggedTable, KeepsTextWithoutWidthInAShortRow) {
  Typesetter set;
  std::vector<Tag>& tags = set.page.tags;
  tags.push_back({"Table"});
  float baseline = 100;
  for (const auto& row : std::vector<std::vector<std::string>>{{"Town", "Rain", "Sun"}, {"York", "54"}}) {
    const int parent = tags.size();
    tags.push_back({"TR", 0});
    float left = 0;
    for (const std::string& word : row) {
      set.line(left += 100, baseline, word);
      set.page.runs.back().tag = tags.size();
      tags.push_back({"TD", parent});
    }
    baseline += 20;
  }
  set.page.runs.back().box.right = set.page.runs.back().box.left;
  EXPECT_EQ(lay_out(set.page).blocks.at(0).table.cells.back().text.plain, "54");
}

}  // namespace
}  // namespace bifolio::layout
