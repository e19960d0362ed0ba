#include "layout/layout.h"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "layout/test_typesetter.h"
#include "layout/turn.h"

namespace bifolio::layout {
namespace {

using Texts = std::vector<std::string>;

// A title over two columns whose paragraphs end level, and a paragraph across both below them.
Typesetter two_columns() {
  Typesetter type;
  type.line(150, 110, "Title of the whole page, in the middle", {.size = 16});
  type.paragraph(50, 290, type.paragraph(50, 290, 150, prose("One")) + 8, prose("Two"));
  const float end =
      type.paragraph(310, 550, type.paragraph(310, 550, 150, prose("Three")) + 8, prose("Four"));
  type.paragraph(50, 550, end + 20, prose("Five"));
  return type;
}

TEST(Order, ReadsDownEachColumn) {
  EXPECT_EQ(openings_of(blocks_of(two_columns().page)), "Title One Two Three Four Five");
}

TEST(Order, ReadsDownColumnsThatWereWrittenRowByRow) {
  Typesetter type = two_columns();
  std::ranges::stable_sort(type.page.runs, {}, &bifolio::Run::baseline);
  EXPECT_EQ(openings_of(blocks_of(type.page)), "Title One Two Three Four Five");
}

TEST(Order, ReadsDownColumnsWhoseTopsWereWrittenFirst) {
  Typesetter type;
  type.paragraph(50, 290, 150, prose("One", 8));
  type.paragraph(310, 550, 150, prose("Two", 8));
  const Texts whole = texts_of(blocks_of(type.page));
  std::ranges::stable_partition(type.page.runs, [](const bifolio::Run& run) { return run.baseline < 200; });
  EXPECT_EQ(texts_of(blocks_of(type.page)), whole);
}

TEST(Order, ReadsColumnsThatWrapAroundOnePicture) {
  Typesetter type;
  const std::string line = "the boats swing on their lines", rest = prose("and");
  for (const float left : {50.f, 310.f}) {
    for (int i = 0; i < 8; ++i) type.line(left == 50 ? left : 400, 150 + 12 * i, line);
    type.paragraph(left, left + 240, 246, left == 50 ? rest + " Left" : rest + " Right");
  }
  type.page.pictures.push_back({{210, 140, 390, 234}});
  std::string text;
  for (const std::string& block : texts_of(blocks_of(type.page))) text += block + ' ';
  EXPECT_LT(text.find("Left"), text.rfind(line + ' ' + line));
}

TEST(Order, ReadsAScanLikeItsTextLayer) {
  Typesetter type = two_columns();
  type.scan();
  EXPECT_EQ(texts_of(blocks_of(type.page)), texts_of(blocks_of(two_columns().page)));
  EXPECT_EQ(blocks_of(type.page).blocks[1].origin, Origin::ocr);
}

TEST(Order, KeepsTheContentsOfAScanApartFromTheNextColumn) {
  Typesetter type;
  type.paragraph(50, 290, 150, prose("One"));
  float y = type.paragraph(310, 550, 150, prose("Three")) + 8;
  for (const std::string_view title : {"Tides", "Winds", "Lights", "Buoys"}) {
    type.line(50, y, title);
    type.line(285, y, "2");
    type.line(310, y, "Aside");
    if (title == "Winds") type.line(420, y, "or not");
    if (title == "Buoys") type.line(500, y, "at all");
    y += 12;
  }
  type.paragraph(50, 290, y + 8, prose("Two"));
  type.paragraph(310, 550, y + 8, prose("Four"));
  type.scan();
  const std::string openings = openings_of(blocks_of(type.page));
  EXPECT_TRUE(openings.starts_with("One Tides Winds Lights Buoys Two Three Aside")) << openings;
}

TEST(Order, FinishesOneSetOfColumnsBeforeTheNext) {
  Typesetter type;
  type.paragraph(50, 290, 150, prose("One"));
  const float end = type.paragraph(310, 550, 150, prose("Two"));
  type.paragraph(50, 290, end + 10, prose("Three"));
  type.paragraph(310, 550, end + 10, prose("Four"));
  EXPECT_EQ(openings_of(blocks_of(type.page)), "One Two Three Four");
}

TEST(Order, FollowsTheStreamAroundAPullQuote) {
  Typesetter type;
  for (const bool left : {true, false})
    for (int line = 0; line < 15; ++line) {
      const bool beside = line / 5 == 1;
      const std::string text = std::string(left ? "port" : "lee,") + " side of the quoted passage" +
                               (beside ? "" : " runs on and on");
      type.line(left ? 50 : beside ? 390 : 310, 150 + 12 * line, text);
    }
  type.paragraph(225, 375, 220, "Quoted words stand in the middle of both columns", {.size = 14});
  const Page page = blocks_of(type.page);
  EXPECT_EQ(openings_of(page), "port lee, Quoted");
  EXPECT_EQ(page.blocks[0].lines.size(), 15);
}

TEST(Order, ReadsDownColumnsThatOnlyARuleDivides) {
  Typesetter type;
  for (const bool left : {true, false})
    for (int line = 0; line < 20; ++line)
      type.line(left ? 50 : 219, 150 + 12 * line,
                left ? "port side of the rule runs on and" : "lee, side of the rule runs on and");
  type.page.rules.push_back({217, 140, 217.5f, 400});
  type.scan();
  EXPECT_EQ(openings_of(blocks_of(type.page)), "port lee,");
}

TEST(Order, KeepsTheLinesOfAReceiptApart) {
  Typesetter type;
  for (int line = 0; line < 14; ++line)
    type.line(50, 150 + 12 * line, fmt::format("SHACKLE GALVANISED M{} 2 X 4.10", line + 10));
  type.scan();
  EXPECT_EQ(blocks_of(type.page).blocks.size(), 14);
}

TEST(Order, FollowsALayoutModel) {
  Typesetter type;
  type.paragraph(50, 550, 150, prose("Second"));
  type.line(50, 300, "First");
  type.scan();
  type.page.regions = {{.box = {40, 130, 560, 200}, .order = 1},
                       {.kind = Region::Kind::heading, .box = {40, 280, 560, 310}, .order = 0}};
  const Page page = blocks_of(type.page);
  EXPECT_EQ(openings_of(page), "First Second");
  EXPECT_EQ(page.blocks[0].kind, BlockKind::heading);
}

TEST(Order, StartsAtTheRightInHebrew) {
  Typesetter type;
  for (int line = 0; line < 5; ++line)
    type.line(310, 150 + 12 * line, "מילה מילה מילה מילה מילה מילה מילה ימין");
  for (int line = 0; line < 5; ++line)
    type.line(90, 150 + 12 * line, "מילה מילה מילה מילה מילה מילה מילה שמאל");
  EXPECT_EQ(openings_of(blocks_of(type.page)), "ימין שמאל");
}

TEST(Order, KeepsEachLabelWithItsValue) {
  Typesetter type;
  type.line(50, 150, "Vessel:");
  type.line(50, 162, "Port of registry:");
  type.line(250, 150, "Kittiwake");
  type.line(250, 162, "Falmouth");
  EXPECT_EQ(texts_of(blocks_of(type.page)), (Texts{"Vessel: Kittiwake", "Port of registry: Falmouth"}));
}

TEST(Turning, GivesTheSameBlocksWithBoxesAsDisplayed) {
  const PageContent upright = two_columns().page;
  for (const Direction direction : {Direction::down, Direction::left, Direction::up}) {
    PageContent displayed = turned(upright, direction);
    const Transform turn = std::exchange(displayed.to_page, {}).inverse();
    const Page page = lay_out(displayed);
    EXPECT_EQ(texts_of(page), texts_of(lay_out(upright)));
    EXPECT_EQ(page.blocks[1].box, turn(lay_out(upright).blocks[1].box));
  }
}

TEST(Turning, MapsAScansBoxesToThePage) {
  Typesetter type;
  type.line(50, 150, "Moved");
  type.page.to_page = {2, 0, 0, 2, 5, 0};
  EXPECT_EQ(blocks_of(type.page).blocks.at(0).lines.at(0).box, (Box{105, 284, 155, 304}));
}

TEST(Turning, ReadsATitleBesideTheTextFirst) {
  Typesetter type;
  type.paragraph(150, 550, 150, prose("Text"));
  type.page.runs.push_back({.text = "Title",
                            .box = {100, 150, 120, 200},
                            .baseline = 116,
                            .size = 20,
                            .direction = Direction::up});
  EXPECT_EQ(openings_of(blocks_of(type.page)), "Title Text");
}

TEST(Turning, KeepsAStampInTheMarginOutOfTheText) {
  Typesetter type = two_columns();
  type.page.runs.push_back({.text = "Downloaded",
                            .box = {12, 150, 22, 250},
                            .baseline = 20,
                            .size = 10,
                            .direction = Direction::up});
  const Page page = read_alone(type.page);
  EXPECT_EQ(openings_of(page), "Title One Two Three Four Five Downloaded");
  EXPECT_EQ(page.blocks.back().kind, BlockKind::header);
}

TEST(Paragraphs, StartAtAnIndentOrAfterAShortLine) {
  Typesetter type;
  float y = type.paragraph(50, 400, 150, prose("One"), {.indent = 15});
  y = type.paragraph(50, 400, y, prose("Two"), {.indent = 15});
  type.paragraph(50, 400, y, prose("Three"));
  EXPECT_EQ(texts_of(blocks_of(type.page)), (Texts{prose("One"), prose("Two"), prose("Three")}));
}

TEST(Paragraphs, ThatOverprintAreNotShuffled) {
  Typesetter type;
  type.line(50, 150, "The running head of the page");
  type.line(52, 153, "Its first line of text", {.size = 12});
  EXPECT_EQ(texts_of(blocks_of(type.page)),
            (Texts{"The running head of the page", "Its first line of text"}));
}

TEST(Paragraphs, KeepAValueThatIsWrittenOverItsBlank) {
  Typesetter type;
  type.line(50, 150, "Vessel: ____________________");
  type.line(95, 149, "Kittiwake of Fowey");
  EXPECT_EQ(blocks_of(type.page).blocks.size(), 1);
}

TEST(Paragraphs, MayHang) {
  Typesetter type;
  type.paragraph(70, 400, type.paragraph(70, 400, 150, prose("One"), {.indent = -20}), prose("Two"),
                 {.indent = -20});
  EXPECT_EQ(texts_of(blocks_of(type.page)), (Texts{prose("One"), prose("Two")}));
}

TEST(Paragraphs, TakeTheirDropCap) {
  Typesetter type;
  type.line(50, 174, "H", {.size = 40});
  type.line(72, 150, "arbours fill with silt unless they are dredged each");
  type.line(72, 162, "spring, and the dredger has to be booked a full year");
  type.line(72, 174, "ahead, since every port on the coast wants it in the");
  type.line(50, 186, "same month.");
  const Page page = blocks_of(type.page);
  ASSERT_EQ(page.blocks.size(), 1);
  EXPECT_TRUE(page.blocks[0].text.plain.starts_with("Harbours fill"));
}

TEST(Paragraphs, GiveUpARunInHeading) {
  Typesetter type;
  const float x = type.line(50, 150, "Moorings", {.font = kBold});
  type.line(x + 10, 150, "Each buoy is lifted once a year.");
  const Page page = blocks_of(type.page);
  EXPECT_EQ(texts_of(page), (Texts{"Moorings", "Each buoy is lifted once a year."}));
  EXPECT_EQ(page.blocks[0].kind, BlockKind::heading);
}

TEST(Lists, NestByIndentWithTypedOrDrawnMarkers) {
  Typesetter type;
  type.line(50, 150, "1.");
  float y = type.paragraph(70, 400, 150, prose("Outer", 2));
  type.line(90, y, "inner");
  type.page.drawings.push_back({80, y - 5, 83, y - 2});
  type.line(50, y + 12, "2.");
  type.line(70, y + 12, "Last");
  std::string items;
  for (const Block& block : blocks_of(type.page).blocks) {
    EXPECT_EQ(block.kind, BlockKind::list_item);
    items += fmt::format("{} {} {};", block.level, block.marker, block.text.plain.substr(0, 5));
  }
  EXPECT_EQ(items, "1 1. Outer;2 • inner;1 2. Last;");
}

TEST(Code, KeepsItsIndentationAndLosesItsLineNumbers) {
  Typesetter type;
  type.paragraph(50, 400, 120, prose("Before"));
  const char* const lines[] = {"if tide:", "    sail()", "", "moor()"};
  for (int i = 0; i < 4; ++i) {
    type.line(50, 200 + 12 * i, std::to_string(i + 1), {.size = 6});
    type.line(65, 200 + 12 * i, lines[i], {.font = kMono});
  }
  const Page page = blocks_of(type.page);
  ASSERT_EQ(page.blocks.size(), 3);
  EXPECT_EQ(page.blocks[1].kind, BlockKind::code);
  EXPECT_EQ(page.blocks[1].text.plain, "if tide:\n    sail()\n\nmoor()");
  EXPECT_EQ(page.blocks[2].type.aside, Aside::numbering);
}

TEST(Code, KeepsAColouredNumberThatOpensALine) {
  Typesetter type;
  type.paragraph(50, 400, 120, prose("Before"));
  const std::size_t literal = type.page.runs.size();
  type.line(65, 200, "42  * knots", {.font = kMono});
  type.page.runs[literal].color = 0x0000FF;
  EXPECT_EQ(blocks_of(type.page).blocks.back().text.plain, "42  * knots");
}

TEST(Code, IsNotPartOfTheCaptionAboveIt) {
  Typesetter type;
  type.paragraph(50, 400, 120, prose("Before"));
  type.line(150, 200, "Listing 1: Setting sail early");
  type.line(50, 214, "hoist(main)", {.font = kMono});
  EXPECT_EQ(blocks_of(type.page).blocks.back().kind, BlockKind::code);
}

TEST(LineNumbers, LeaveTheTextOnlyWhereItRunsOn) {
  for (const std::string line : {"and the witness then went on to say", "Shackle, galvanised, in a box"}) {
    Typesetter type;
    for (int number = 10; number < 25; ++number) {
      type.line(30, 12 * number, std::to_string(number));
      type.line(90, 12 * number, line);
    }
    const Page page = read_alone(type.page);
    EXPECT_EQ(is_furniture(page.blocks.back().kind), line.starts_with("and")) << line;
  }
}

TEST(Footnotes, FollowTheParagraphThatCallsThem) {
  Typesetter type;
  type.line(type.line(50, 150, "Caller of a note"), 146, "1", {.size = 7});
  type.paragraph(50, 550, 180, prose("Later", 10));
  type.line(type.line(50, 697, "1", {.size = 6}), 700, "Noted here.", {.size = 8});
  const Page page = blocks_of(type.page);
  EXPECT_EQ(openings_of(page), "Caller Noted Later");
  EXPECT_EQ(page.blocks[1].kind, BlockKind::footnote);
  EXPECT_EQ(page.blocks[1].marker, "1");
}

TEST(Annotations, FollowTheBlockTheyMark) {
  Typesetter type = two_columns();
  type.page.annotations = {{{60, 150, 80, 160}, "Check this", "Ada"}};
  const Page page = blocks_of(type.page);
  EXPECT_EQ(openings_of(page), "Title One Check Two Three Four Five");
  EXPECT_EQ(page.blocks[2].kind, BlockKind::comment);
  EXPECT_EQ(page.blocks[2].description, "Ada");
}

TEST(AnyPage, LosesNoWord) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto pick = [&](int count) { return static_cast<int>(random() % count); };
    Typesetter type;
    const char* const lines[] = {
        "q", "1. q", "• q q", "Q", "q q q q q q q q q q q q q q q q q q q q q q", "7", "Abstract. Q q q q q"};
    for (int i = pick(120); i > 0; --i)
      type.line(50 * pick(11), 6 * pick(133), lines[pick(7)], {5.f + pick(4) * pick(9), pick(4)});
    if (seed % 3 == 0) type.scan();
    const auto count = [](const std::string& text) { return std::ranges::count(lower_case(text), 'q'); };
    long missing = 0;
    for (const bifolio::Run& run : type.page.runs) missing += count(run.text);
    for (const Block& block : blocks_of(type.page).blocks) {
      missing -= count(block.text.plain) + count(block.marker);
      for (const Cell& cell : block.table.cells) missing -= count(cell.text.plain);
      for (const Line& line : block.lines)
        EXPECT_TRUE(line.begin <= line.end && line.end <= block.text.plain.size()) << seed;
    }
    EXPECT_EQ(missing, 0) << seed;
  }
}

TEST(AnyPage, SurvivesAbsurdGeometry) {
  Typesetter type = two_columns();
  type.page.runs[3].box.left = NAN;
  type.page.runs[20].size = 0;
  type.page.runs[40].baseline = INFINITY;
  type.page.runs[60].box = {1e30f, -1e30f, -1e30f, 1e30f};
  type.page.runs[80].text.clear();
  EXPECT_TRUE(openings_of(blocks_of(type.page)).ends_with("Five"));
  EXPECT_TRUE(lay_out(PageContent{}).blocks.empty());
}

}  // namespace
}  // namespace bifolio::layout
