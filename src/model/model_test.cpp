#include <gtest/gtest.h>

#include "model/cell_names.h"
#include "model/geometry.h"
#include "model/page_set.h"
#include "model/text.h"
#include "model/unicode.h"

namespace bifolio {
namespace {

TEST(PageSet, IsOrderedClampedAndWithoutRepeats) {
  EXPECT_EQ(page_numbers({{7, 99}, {0, 2}, {2, 3}}, 8), (std::vector{1, 2, 3, 7, 8}));
  EXPECT_EQ(page_numbers({}, 2), (std::vector{1, 2}));
}

TEST(Text, KeepsStylesThroughAppendAndSlice) {
  Text text{" plain "};
  text.append("bo", {.bold = true});
  text.append("ld ", {.bold = true});
  EXPECT_EQ(text.trimmed(), (Text{"plain bold", {{6, 10, {.bold = true}}}}));
}

TEST(Text, SlicesOnlyTheSpansThatItTouches) {
  const Text text{"abcdef", {{0, 2, {.bold = true}}, {2, 4, {.italic = true}}, {5, 6, {.code = true}}}};
  EXPECT_EQ(text.slice(2, 5), (Text{"cde", {{0, 2, {.italic = true}}}}));
  EXPECT_EQ(text.slice(3, 3), Text{});
}

TEST(CellNames, AreReadAsTheyAreWritten) {
  EXPECT_EQ(cell_name(12, 28), "AB12");
  std::string_view range = "$ab$12:C";
  EXPECT_EQ(take_cell_name(range), (CellPlace{12, 28}));
  EXPECT_EQ(range, ":C");
  EXPECT_EQ(unquoted_sheet_name("'Ana''s'"), "Ana's");
}

TEST(Unicode, ReplacesWhatIsInvalid) {
  EXPECT_EQ(valid_utf8("a\xFF\xC3z"), "a\uFFFD\uFFFDz");
  EXPECT_EQ(to_utf8(std::u16string{0xD83D, 0xDE00, 0xD83D}), "😀\uFFFD");
  EXPECT_EQ(last_code_point("読む"), U'む');
}

TEST(Transform, ComposesAndInverts) {
  const Transform turn{0, 1, -1, 0, 100, 0}, twice{2, 0, 0, 2, 0, 0};
  EXPECT_EQ(turn.then(twice)(Point{10, 20}), (Point{160, 20}));
  EXPECT_EQ(turn.inverse()(Point{80, 10}), (Point{10, 20}));
}

}  // namespace
}  // namespace bifolio
