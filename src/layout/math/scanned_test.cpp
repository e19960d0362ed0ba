#include <gtest/gtest.h>

#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

TEST(ScannedFormulas, AreGatheredFromTheirScrapsAndDoubted) {
  Typesetter type;
  type.line(50, 100, "The mean is found from the sum of all the samples that were taken in the harbour");
  type.line(235, 120, "1");
  type.line(200, 126, "m =");
  type.line(235, 133, "n");
  type.line(250, 126.5f, "∑ xi");
  type.line(50, 160, "where the samples are numbered from the first to the last so that we have");
  type.line(50, 172, "x = y + 1.");
  type.scan();
  const Page page = lay_out(type.page);
  ASSERT_EQ(std::ranges::count(page.blocks, BlockKind::formula, &Block::kind), 1);
  EXPECT_EQ(page.blocks[1].box, (Box{200, 112, 270, 135}));
  EXPECT_TRUE(has_notice(page, Notice::Kind::doubtful));
}

TEST(ScannedFormulas, AreNotTheSumsOnAReceipt) {
  Typesetter type;
  type.line(200, 100, "2 x 3.50 = 7.00");
  type.line(200, 150, "TOTAL = 7.00");
  type.scan();
  EXPECT_FALSE(std::ranges::contains(lay_out(type.page).blocks, BlockKind::formula, &Block::kind));
}

}  // namespace
}  // namespace bifolio::layout
