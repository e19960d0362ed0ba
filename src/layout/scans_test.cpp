// A scan gets the structure that the same page gets from its text layer.
#include <gtest/gtest.h>

#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

using enum BlockKind;
using Kinds = std::vector<BlockKind>;

Page read_scan(Typesetter& type) {
  type.scan();
  return read_alone(type.page);
}

Kinds kinds_of(const Page& page) {
  return {std::from_range, page.blocks | std::views::transform(&Block::kind)};
}

TEST(ScannedFigures, TakeTheLabelsBetweenTheProseAndTheCaption) {
  Typesetter type;
  type.paragraph(50, 550, 120, prose("Before"));
  type.page.regions = {{Region::Kind::figure, {150, 200, 220, 260}},
                       {Region::Kind::figure, {380, 240, 450, 300}}};
  type.line(160, 194, "Inlet");
  type.line(270, 250, "Main valve");
  type.line(390, 314, "Outlet");
  type.line(200, 340, "Figure 2: The pump");
  type.paragraph(50, 550, 370, prose("After"));
  const Page page = read_scan(type);
  ASSERT_EQ(kinds_of(page), (Kinds{paragraph, figure, caption, paragraph}));
  EXPECT_EQ(page.blocks[1].text.plain, "Inlet Main valve Outlet");
}

TEST(ScannedFigures, KeepLabelsThatLookLikeAFormula) {
  Typesetter type;
  type.paragraph(50, 550, 120, prose("Before"));
  type.page.regions = {{Region::Kind::figure, {220, 200, 380, 260}}};
  type.line(250, 235, "x = (a + b) / 2 − y");
  type.line(230, 280, "Figure 3: The mean");
  EXPECT_EQ(kinds_of(read_scan(type)), (Kinds{paragraph, figure, caption}));
}

TEST(ScannedFigures, MayShowOnlyTheirAxes) {
  Typesetter type;
  type.paragraph(50, 550, 120, prose("Before"));
  type.page.rules = {{100, 220, 101, 400}, {100, 399, 400, 400}};
  for (int tick = 0; tick < 4; ++tick) type.line(86, 400 - 55 * tick, std::to_string(10 + 20 * tick));
  EXPECT_EQ(kinds_of(read_scan(type)), (Kinds{paragraph, chart}));
}

TEST(ScannedPages, LoseTheNumbersOfEveryFifthLine) {
  Typesetter type;
  type.paragraph(90, 550, 120, prose("Claimed", 30));
  for (const int line : {5, 10, 15}) type.line(60, 108 + 12 * line, std::to_string(line));
  const Page page = read_scan(type);
  ASSERT_EQ(kinds_of(page), (Kinds{paragraph, footer}));
  EXPECT_EQ(page.blocks[0].text.plain, prose("Claimed", 30));
}

TEST(ScannedPages, HaveANumberWhereverTheTextEnds) {
  Typesetter type;
  type.paragraph(50, 550, 120, prose("Only"));
  type.line(295, 300, "78");
  EXPECT_EQ(kinds_of(read_scan(type)), (Kinds{paragraph, page_number}));
}

TEST(ScannedPages, KeepANoteAtTheirFoot) {
  Typesetter type;
  type.paragraph(50, 550, 120, prose("Only", 20));
  type.line(50, 760, "Note: Numbers are assigned by the office.", {.size = 7});
  EXPECT_EQ(kinds_of(read_scan(type)), (Kinds{paragraph, paragraph}));
}

TEST(ScannedPages, HaveHeadsAndNotesThatLookAsLargeAsTheText) {
  Typesetter type;
  type.line(300, 100, "Tides of the estuary 5");
  type.paragraph(50, 550, 130, prose("Only", 60));
  type.page.rules = {{50, 620, 110, 621}};
  type.line(50, 634, "7See the tables of the harbour office for the years in question, and those");
  type.line(50, 646, "8Compare the survey.");
  type.scan();
  for (bifolio::Run& run : type.page.runs) run.size = 10;
  EXPECT_EQ(kinds_of(read_alone(type.page)), (Kinds{header, paragraph, footnote, footnote}));
}

TEST(ScannedLists, MayHaveRingsThatWereReadAsLetters) {
  Typesetter type;
  for (const float baseline : {200, 214}) {
    type.line(70, baseline, "O");
    type.line(88, baseline, "Check the mooring lines.");
  }
  EXPECT_EQ(kinds_of(read_scan(type)), (Kinds{list_item, list_item}));
}

TEST(ScannedParagraphs, ArePartedByALittleSpaceAfterASentence) {
  Typesetter type;
  const std::string line = "the tide turns and the boats swing slowly on their lines";
  for (const float top : {120, 159}) {
    type.line(50, top, "Then " + line);
    type.line(50, top + 12, "when " + line);
    type.line(50, top + 24, "and " + line + ".");
  }
  EXPECT_EQ(openings_of(read_scan(type)), "Then Then");
}

TEST(ScannedForms, KeepEachValueWithItsLabel) {
  Typesetter type;
  std::vector<std::string> fields;
  type.page.rules = {{50, 200, 51, 360}, {550, 200, 551, 360}, {50, 360, 550, 361}};
  for (const auto [row, border] : std::views::enumerate(std::array{150.f, 250.f, 350.f, 450.f, 200.f})) {
    const float top = 200 + 32 * row;
    type.page.rules.push_back({50, top, 550, top + 1});
    type.page.rules.push_back({border, top, border + 1, top + 32});
    for (const auto& [left, label] : {std::pair(55.f, "Name"), std::pair(border + 5, "Port")}) {
      const std::string value(4, static_cast<char>('A' + fields.size()));
      type.line(left, top + 12, label);
      type.line(left, top + 26, value);
      fields.push_back(label + (" " + value));
    }
  }
  EXPECT_EQ(texts_of(read_scan(type)), fields);
}

TEST(LineNumbers, AreNotEveryFifthOfEntriesThatCountOn) {
  Typesetter type;
  for (int i = 24; i < 37; ++i)
    type.line(50, 12.f * i, fmt::format("Entry {} of the log records a calm crossing.", i));
  EXPECT_TRUE(texts_of(blocks_of(type.page)).at(0).contains("Entry 30 of the log"));
}

}  // namespace
}  // namespace bifolio::layout
