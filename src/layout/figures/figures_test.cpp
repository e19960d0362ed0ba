#include "layout/figures/figures.h"

#include <numeric>

#include <gtest/gtest.h>

#include "layout/resolve.h"

namespace bifolio::layout {
namespace {

constexpr std::string_view kSentence = "The river rose by two metres in the night and the town woke early";

class FiguresTest : public testing::Test {
 protected:
  FiguresTest() {
    for (const float y : {60, 72, 84}) write(kSentence, 72, y);
  }

  void write(std::string_view text, float x, float baseline, float size = 10) {
    for (const auto word : std::views::split(text, ' ')) {
      const float right = x + size / 2 * word.size();
      page.runs.push_back({.text = {word.begin(), word.end()},
                           .box = {x, baseline - 0.8f * size, right, baseline + 0.2f * size},
                           .baseline = baseline,
                           .size = size,
                           .space_before = true});
      x = right + size / 4;
    }
  }

  void draw_plot() {
    page.rules = {{100, 150, 101, 300}, {100, 299, 350, 300}};
    page.drawings = {{101, 170, 350, 290}};
    for (int tick = 0; tick < 4; ++tick) write(std::to_string(10 + 20 * tick), 88, 300 - 45 * tick, 8);
  }

  std::vector<Claim> find() {
    std::vector<int> runs(page.runs.size());
    std::iota(runs.begin(), runs.end(), 0);
    std::vector<int> sideways;
    return resolve({page, runs}, sideways, Caption::none);
  }

  PageContent page{.frame = {0, 0, 612, 792}, .fonts = {{"Times"}}};
};

TEST_F(FiguresTest, JoinsTheTilesOfAPictureAndPassesOverIcons) {
  page.pictures = {{{100, 200, 300, 250}}, {{100, 250, 300, 300}}, {{72, 400, 84, 412}}};
  const auto found = find();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].block.kind, BlockKind::figure);
  EXPECT_EQ(found[0].block.box, (Box{100, 200, 300, 300}));
}

TEST_F(FiguresTest, AChartTakesItsTicksAndTitleButNotItsCaption) {
  draw_plot();
  write("Hours", 210, 312, 8);
  write("Figure 1: Level", 150, 326, 8);
  const auto found = find();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].block.kind, BlockKind::chart);
  EXPECT_EQ(found[0].block.text.plain, "70 50 30 10 Hours");
}

TEST_F(FiguresTest, AChartLeavesTheHeadingUnderIt) {
  draw_plot();
  write("Results", 100, 316, 12);
  EXPECT_EQ(find().at(0).block.text.plain, "70 50 30 10");
}

TEST_F(FiguresTest, BarsAloneMakeAChart) {
  for (const float i : {0, 1, 2})
    page.fills.push_back({{100 + 25 * i, 200 + 30 * i, 120 + 25 * i, 300}, 0x3366CC});
  EXPECT_EQ(find().at(0).block.kind, BlockKind::chart);
}

TEST_F(FiguresTest, ADiagramTakesItsShortLabels) {
  for (const float x : {100, 200, 300, 400}) {
    page.drawings.push_back({x, 200, x + 60, 250});
    page.drawings.push_back({x + 60, 220, x + 100, 230});
    write("Step", x + 15, 228);
  }
  EXPECT_EQ(find().at(0).block.text.plain, "Step Step Step Step");
}

TEST_F(FiguresTest, BackgroundsAndPanelsAreNoFigures) {
  page.pictures = {{page.frame}};
  page.drawings = {{60, 40, 400, 100}, {60, 300, 400, 340}};
  write("A heading in a rounded box", 72, 324, 14);
  EXPECT_TRUE(find().empty());
}

TEST_F(FiguresTest, APosterKeepsItsText) {
  for (const float x : {100, 200, 300, 400}) page.drawings.push_back({x, 200, x + 100, 500});
  write("Summer Concert Tonight", 120, 300, 28);
  EXPECT_TRUE(find().empty());
}

TEST_F(FiguresTest, WordsOverAPhotographStayInTheText) {
  page.pictures = {{{100, 200, 500, 500}}};
  write("Annual Report", 120, 300, 20);
  EXPECT_TRUE(find().at(0).runs.empty());
}

TEST_F(FiguresTest, AFrameRoundThePageDoesNotHideAFigure) {
  page.rules = {{50, 40, 51, 700}, {50, 40, 400, 41}, {50, 699, 400, 700}};
  page.pictures = {{{52, 620, 200, 698}}};
  for (int y = 96; y < 600; y += 12) write(kSentence, 72, y);
  EXPECT_EQ(find().at(0).block.box, page.pictures[0].box);
}

TEST_F(FiguresTest, WhatLiesInATableIsNoFigure) {
  page.pictures = {{{100, 200, 200, 300}}};
  for (const float y : {170, 190, 310, 340}) page.rules.push_back({90, y, 500, y + 1});
  for (const float x : {90, 250, 499}) page.rules.push_back({x, 170, x + 1, 341});
  for (const float y : {184, 330}) {
    write("Picture", 100, y);
    write("Height", 260, y);
  }
  write("12", 260, 250);
  const auto found = find();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].block.kind, BlockKind::table);
}

TEST_F(FiguresTest, ASealTakesNoneOfThePrintUnderIt) {
  page.regions = {{.kind = Region::Kind::seal, .box = {100, 40, 200, 140}, .text = "Harbour Office"}};
  const auto found = find();
  EXPECT_EQ(found.at(0).block.kind, BlockKind::seal);
  EXPECT_EQ(found[0].block.text.plain, "Harbour Office");
  EXPECT_TRUE(found[0].runs.empty());
}

TEST_F(FiguresTest, ManyMarksAndAbsurdOnesMakeOneFigure) {
  for (int i = 0; i < 100'000; ++i) {
    const float x = 100 + i * 7919 % 400, y = 200 + i * 31 % 397;
    page.drawings.push_back({x, y, x + 2, y + 2});
  }
  page.drawings.push_back({NAN, 0, INFINITY, 1});
  EXPECT_EQ(find().size(), 1);
}

}  // namespace
}  // namespace bifolio::layout
