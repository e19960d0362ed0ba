#include <gtest/gtest.h>

#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

// A heading, a paragraph, and a list whose numbers line up like a column.
Typesetter notice() {
  Typesetter type;
  type.line(50, 150, "Moorings", {14, kBold});
  float y = type.paragraph(50, 550, 175, prose("Then")) + 20;
  for (int number = 0; const char* item : {"Moor.", "Check the lines.", "Pay at once.", "Leave by noon."}) {
    type.line(50, y += 14, fmt::format("{}.", ++number));
    type.line(80, y, item);
  }
  return type;
}

TEST(Explain, NamesTheRulesBehindEachBlock) {
  const Page page = read_alone(notice().page, Explain::yes);
  EXPECT_TRUE(std::ranges::contains(page.blocks.at(0).why, "heading.much_larger"));
  EXPECT_EQ(page.blocks.at(1).why.at(0), "break.size");
  EXPECT_EQ(page.blocks.at(2).why.at(1), "list_item.marker");
}

TEST(Explain, KeepsRejectedCandidatesWhereTheyAreDisplayed) {
  Typesetter type = notice();
  type.page.to_page = {.e = 1000};
  const Page page = read_alone(type.page, Explain::yes);
  const auto table = std::ranges::find(page.rejected, "table", &Rejection::candidate);
  ASSERT_NE(table, page.rejected.end());
  EXPECT_EQ(table->rule, "not_table.list");
  EXPECT_TRUE(table->box.contains(page.blocks.at(3).box.center()));
}

TEST(Explain, ChangesNothingElse) {
  Page explained = read_alone(notice().page, Explain::yes);
  explained.explained = false;
  explained.rejected.clear();
  for (Block& block : explained.blocks) block.why.clear();
  EXPECT_TRUE(explained == read_alone(notice().page));
}

}  // namespace
}  // namespace bifolio::layout
