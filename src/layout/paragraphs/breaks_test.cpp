#include <gtest/gtest.h>

#include "layout/test_typesetter.h"
#include "layout/words.h"

namespace bifolio::layout {
namespace {

// Words that come to just so many characters, between `first` and `last`.
std::string filled(std::string first, std::size_t characters, std::string_view last = "s") {
  while (first.size() < characters) first += " tide";
  first.resize(characters - last.size());
  return first.append(last);
}

// Sets the lines one under the other, from the left margin.
float set_lines(Typesetter& type, float baseline, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) {
    type.line(50, baseline, line);
    baseline += 12;
  }
  return baseline;
}

TEST(Breaks, ASentenceMayEndInTheCallOfANote) {
  for (const auto* text : {"It ends.[3][4]", "It ends.12", "It ends.[1, 2]"})
    EXPECT_TRUE(ends_sentence(text)) << text;
  for (const auto* text : {"It is 3.12", "See Fig.3", "As in [3]", "Version v.2"})
    EXPECT_FALSE(ends_sentence(text)) << text;
}

TEST(Breaks, AClauseThatEndsShortEndsItsParagraph) {
  Typesetter type;
  set_lines(type, 150,
            {filled("The", 80), "master shall keep:", "a log of all soundings that are taken;",
             "a chart of the channel."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "The a a");
}

TEST(Breaks, AFullLineMayBeAWholeIndentedParagraph) {
  Typesetter type;
  type.line(70, 150, filled("One", 76, "s."));
  type.line(70, 162, filled("Two", 76));
  set_lines(type, 174, {filled("and", 80), "and so it ends."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One Two");
}

TEST(Breaks, ATallFormulaMayPushTheNextLineDown) {
  Typesetter type;
  const float y = set_lines(type, 150, {filled("The", 80), filled("and", 80), filled("and", 80)});
  type.page.runs.back().box.bottom += 12;
  set_lines(type, y + 12, {filled("Euler", 80), "and so it ends."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "The");
}

TEST(Breaks, APatentNumbersItsParagraphsAndAMeasureNumbersNone) {
  Typesetter type;
  set_lines(type, 150,
            {filled("[0041]", 80), filled("and", 80, "s."), filled("[0042]", 80, "s:"),
             filled("46.2 ± 3", 80), "and so it ends."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "[0041] [0042]");
}

TEST(Lists, HangFromTheirNumbersAsNumberedParagraphsDoNot) {
  const auto second = [](float indent) {
    Typesetter type;
    const float y = type.paragraph(70, 450, 150, prose("(1) Every"), {.indent = indent});
    type.line(70 + indent, y, "(2) No boat moors here.");
    return blocks_of(type.page).blocks.at(1);
  };
  EXPECT_EQ(second(-20).kind, BlockKind::list_item);
  EXPECT_EQ(second(20).kind, BlockKind::paragraph);
  EXPECT_EQ(second(20).text.plain, "(2) No boat moors here.");
}

TEST(Code, IsNotTypewrittenProseUnderAHeadInOtherType) {
  Typesetter type;
  type.line(50, 50, "Minutes");
  type.paragraph(50, 450, 150, prose("Then", 12), {.font = kMono});
  EXPECT_EQ(blocks_of(type.page).blocks.at(1).kind, BlockKind::paragraph);
}

TEST(Breaks, TheFirstLineOfADoubleSpacedPageIsNoRunningHead) {
  Typesetter type;
  for (int i = 0; i < 4; ++i) type.line(50, 70.f + 24 * i, filled(i == 0 ? "One" : "and", 80));
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One");
}

TEST(Breaks, AnIndentedLineIsNotCentredByChance) {
  Typesetter type;
  type.line(80, 150, filled("One", 68));
  set_lines(type, 162, {filled("Mediterranean", 80), filled("and", 77), "and so it ends."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One");
}

TEST(Breaks, AShortLineEndsAJustifiedParagraphEvenBeforeALongWord) {
  const auto openings = [](std::size_t third_line) {
    Typesetter type;
    set_lines(type, 150,
              {filled("One", 80), filled("and", 80), filled("and", third_line), filled("and", 74, "s."),
               filled("Mediterranean", 80), "and so it ends."});
    return openings_of(blocks_of(type.page));
  };
  EXPECT_EQ(openings(80), "One Mediterranean");
  EXPECT_EQ(openings(77), "One");
}

TEST(Breaks, ATypedRuleStandsAlone) {
  Typesetter type;
  set_lines(type, 150, {filled("One", 80), std::string(80, '='), filled("Two", 80), "and so it ends."});
  EXPECT_EQ(blocks_of(type.page).blocks.size(), 3);
}

TEST(Breaks, ABoldLeadInMayFillItsLine) {
  Typesetter type;
  type.line(50, 150, filled("One", 80, "s:"), {.font = kBold});
  type.paragraph(50, 450, 162, prose("Then"));
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One");
}

TEST(Breaks, SmallerCodeMayEndASentence) {
  Typesetter type;
  const float y = set_lines(type, 150, {filled("One", 80), filled("and", 80)});
  type.line(50, y, "NOT_FOUND.", {9, kMono});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One");
}

TEST(Breaks, AWordAloneAtTheRightIsNotTheStartOfTheNextLine) {
  Typesetter type;
  type.line(425, 150, "Draft");
  set_lines(type, 162, {filled("One", 80), filled("and", 80), "and so it ends."});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "Draft One");
}

TEST(Breaks, CheckBoxesOpenItemsAndKeepTheirState) {
  Typesetter type;
  set_lines(type, 150, {"☐ Stow the lines", "⊠ Check the tide", "✗ Sail at night"});
  std::string markers;
  for (const Block& block : blocks_of(type.page).blocks) markers += block.marker;
  EXPECT_EQ(markers, "☐☒✗");
}

TEST(Breaks, APageNumberJustUnderTheTextIsNotItsLastWord) {
  Typesetter type;
  const float y = set_lines(type, 730, {filled("One", 100), filled("and", 100), filled("and", 100)});
  type.line(295, y, "21");
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One 21");
}

TEST(Breaks, AParagraphStaysWholeWhereItWidensUnderABox) {
  Typesetter type;
  const float y =
      set_lines(type, 150, {filled("One", 50), filled("and", 50), filled("and", 50), filled("and", 50)});
  type.paragraph(340, 550, 150, prose("Box", 2), {8});
  type.paragraph(50, 550, y, prose("then"));
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One then Box");
}

TEST(Breaks, AListUnderARuledTitleIsNoFootnote) {
  Typesetter type;
  type.paragraph(50, 550, 150, prose("One", 12));
  type.line(50, 660, "Sources", {16, kBold});
  type.page.rules.push_back({50, 666, 550, 667});
  set_lines(type, 682, {"1. The tide tables.", "2. The pilot book."});
  EXPECT_EQ(blocks_of(type.page).blocks.back().kind, BlockKind::list_item);
}

}  // namespace
}  // namespace bifolio::layout
