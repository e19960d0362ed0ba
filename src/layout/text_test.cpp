#include <numeric>

#include <gtest/gtest.h>

#include "layout/compose.h"
#include "layout/hyphens.h"
#include "layout/markers.h"
#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

Block compose_all(const Typesetter& type) {
  std::vector<int> runs(type.page.runs.size());
  std::iota(runs.rbegin(), runs.rend(), 0);
  return compose(type.page, runs);
}

std::string joined(std::string_view first, std::string_view second, std::string_view elsewhere = "") {
  Typesetter type;
  type.line(50, 100, first);
  type.line(50, 112, second);
  std::vector<int> runs(type.page.runs.size());
  std::iota(runs.begin(), runs.end(), 0);
  type.line(50, 300, elsewhere);
  return compose(type.page, runs).text.plain;
}

TEST(Hyphens, GoWhenTheyOnlyBreakAWord) {
  EXPECT_EQ(joined("the har-", "bour wall"), "the harbour wall");
  EXPECT_EQ(joined("the har\u2011", "bour wall"), "the harbour wall");
  EXPECT_EQ(joined("the long-", "ing look"), "the longing look");
  EXPECT_EQ(joined("a high-", "light"), "a highlight");
  EXPECT_EQ(joined("Wasser\u00AD", "Stand"), "WasserStand");
}

TEST(Hyphens, StayInCompoundsNamesAndAddresses) {
  EXPECT_EQ(joined("a self-", "righting boat"), "a self-righting boat");
  EXPECT_EQ(joined("proof\u2011of\u2011", "concept"), "proof\u2011of\u2011concept");
  EXPECT_EQ(joined("the Franco-", "German line"), "the Franco-German line");
  EXPECT_EQ(joined("ROPE-", "LARGE"), "ROPE-LARGE");
  EXPECT_EQ(joined("a 12-", "metre hull"), "a 12-metre hull");
  EXPECT_EQ(joined("pre-", "and post-war"), "pre- and post-war");
  EXPECT_EQ(joined("https://example.org/tide-", "tables"), "https://example.org/tide-tables");
  EXPECT_EQ(joined("https://example.org/ti", "de/tables"), "https://example.org/tide/tables");
  EXPECT_EQ(joined("https://example.org/tides", "for more"), "https://example.org/tides for more");
}

TEST(Hyphens, StayInAddressesNamesOfFilesAndNumbers) {
  EXPECT_EQ(joined("write to anne-", "marie@example.org"), "write to anne-marie@example.org");
  EXPECT_EQ(joined("write to office@harbour-", "master.org"), "write to office@harbour-master.org");
  EXPECT_EQ(joined("at tide-", "tables.example.org today"), "at tide-tables.example.org today");
  EXPECT_EQ(joined("open /srv/tide-", "tables now"), "open /srv/tide-tables now");
  EXPECT_EQ(joined("part 4bx-", "qr7z"), "part 4bx-qr7z");
  EXPECT_EQ(joined("some 2,500,", "000 tons"), "some 2,500,000 tons");
  EXPECT_EQ(joined("of 2,500,", "300 and"), "of 2,500, 300 and");
  EXPECT_EQ(joined("the har-", "bour.12 Then"), "the harbour.12 Then");
}

TEST(Hyphens, ThatGoOnAGuessAreRemembered) {
  Typesetter type;
  type.line(50, 100, "to re-");
  type.line(50, 112, "sign the har\u00AD");
  type.line(50, 124, "bour lease");
  const Text text = compose_all(type).text;
  EXPECT_EQ(text.plain, "to resign the harbour lease");
  EXPECT_EQ(text.dropped_hyphens, std::vector<std::uint32_t>{5});
}

TEST(Scripts, StayRaisedThoughLongerThanTheirBaseOrDrawnLater) {
  for (const bool later : {false, true}) {
    Typesetter type;
    const float end = type.line(50, 100, "2");
    if (later) type.line(300, 300, "elsewhere");
    type.line(end, 96, "1024", {.size = 8});
    const Text text = lay_out(type.page).blocks.at(0).text;
    ASSERT_EQ(text.plain, "21024");
    EXPECT_EQ(text.spans, (std::vector<StyledSpan>{{1, 5, {.superscript = true}}}));
  }
}

TEST(Hyphens, FollowThePagesOwnSpelling) {
  EXPECT_EQ(joined("to co-", "operate", "Co-operate, please"), "to co-operate");
  EXPECT_EQ(joined("a short-", "fall", "the shortfall"), "a shortfall");
}

TEST(Hyphens, UnspacedScriptsJoinWithNothing) { EXPECT_EQ(join_between("港の", "灯台"), Join::tight); }

TEST(Compose, LinesPointIntoTheText) {
  Typesetter type;
  type.line(50, 100, "a break-");
  type.line(50, 112, "ing wave");
  const Block block = compose_all(type);
  ASSERT_EQ(block.lines.size(), 2);
  EXPECT_EQ(block.text.slice(block.lines[0].begin, block.lines[0].end).plain, "a break");
  EXPECT_EQ(block.text.slice(block.lines[1].begin, block.lines[1].end).plain, "ing wave");
  EXPECT_EQ(block.box, (Box{50, 92, 90, 114}));
}

TEST(Compose, StylesSpanWholePhrases) {
  Typesetter type;
  float x = type.line(50, 100, "Keep");
  x = type.line(x, 100, " well clear", {.font = kBold});
  x = type.line(x, 96, "7", {.size = 7});
  type.line(x, 100, " of it");
  type.page.links = {"https://example.org"};
  type.page.runs.back().link = 0;
  const Text text = compose_all(type).text;
  EXPECT_EQ(text.plain, "Keep well clear7 of it");
  EXPECT_EQ(text.spans, (std::vector<StyledSpan>{{5, 15, {.bold = true}},
                                                 {15, 16, {.superscript = true}},
                                                 {20, 22, {.link = "https://example.org"}}}));
}

TEST(Compose, ADecimalPointFromAMathFontIsNotItalic) {
  Typesetter type;
  type.page.fonts[kItalic].math = true;
  type.line(type.line(type.line(50, 100, "0"), 100, ".", {.font = kItalic}), 100, "86");
  EXPECT_EQ(compose_all(type).text, Text{"0.86"});
}

TEST(Compose, RightToLeftKeepsLatinPhrasesAndNumbersInOrder) {
  Typesetter type;
  type.line(50, 100, "אחרון New York 12 אמצעי ראשון");
  EXPECT_EQ(compose_all(type).text.plain, "ראשון אמצעי New York 12 אחרון");
}

TEST(Markers, AreBulletsAndOrdinals) {
  for (const std::string marker : {"•", "-", "3.", "12)", "(b)", "iv.", "[27]", "一、", "②"})
    EXPECT_EQ(list_marker(marker + " item"), marker);
  for (const char* text :
       {"-3 degrees", "3.5 knots", "1984. A year", "mix. Then", "e.g. this", "(see above)"})
    EXPECT_EQ(list_marker(text), "") << text;
}

TEST(Markers, SectionNumbersHaveADepth) {
  EXPECT_EQ(section_depth("2 Tides"), 1);
  EXPECT_EQ(section_depth("2.0 Tides"), 1);
  EXPECT_EQ(section_depth("Chapter IV Tides"), 1);
  EXPECT_EQ(section_depth("A.3 Tides"), 2);
  EXPECT_EQ(section_depth("§ 2.1.4. Tides"), 3);
  EXPECT_EQ(section_depth("第二节 潮汐"), 2);
  for (const char* text : {"A boat", "2024 in review", "3rd watch", "1.250 kg", "Partial tides"})
    EXPECT_EQ(section_depth(text), 0) << text;
}

TEST(Markers, CaptionsAreNotSentencesAboutFigures) {
  for (const char* text :
       {"Figure 3: Tides", "Fig. 2.1 Tides", "TABLE IV", "Tabelle 1. Gezeiten", "图3 潮汐"})
    EXPECT_TRUE(opens_caption(text)) << text;
  for (const char* text : {"Figure 3 shows tides", "Table 2, above", "Table manners", "图3所示"})
    EXPECT_FALSE(opens_caption(text)) << text;
}

}  // namespace
}  // namespace bifolio::layout
