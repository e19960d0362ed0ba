#include "layout/tables/tables.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "layout/resolve.h"

namespace bifolio::layout {
namespace {

constexpr float kSize = 10, kLetter = 5, kSpace = 3, kPitch = 14;
enum Face : std::uint8_t { plain, bold, typewriter, math };

// Sets text and draws rules on a page.
struct Sketch {
  PageContent page{.width = 600,
                   .height = 800,
                   .frame = {0, 0, 600, 800},
                   .fonts = {{}, {.bold = true}, {.monospace = true}, {.math = true}}};

  Caption outer_caption = Caption::none;

  void write(float x, float baseline, std::string_view text, Face face = plain) {
    for (const auto word : std::views::split(text, ' ')) {
      const float right = x + kLetter * word.size();
      page.runs.push_back({.text = std::string(std::string_view(word)),
                           .box = {x, baseline - 8, right, baseline + 2},
                           .baseline = baseline,
                           .size = kSize,
                           .font = face,
                           .space_before = true});
      x = right + kSpace;
    }
  }
  // One line for each of `lines`, with "|" between its cells.
  void set(const std::vector<float>& lefts, float baseline, const std::vector<std::string>& lines,
           Face face = plain) {
    for (const std::string& line : lines) {
      for (const auto [left, cell] : std::views::zip(lefts, std::views::split(line, '|'))) {
        write(left, baseline, std::string_view(cell), face);
      }
      baseline += kPitch;
    }
  }
  void across(std::initializer_list<float> ys, float left, float right) {
    for (const float y : ys) page.rules.push_back({left, y - 0.25F, right, y + 0.25F});
  }
  void down(std::initializer_list<float> xs, float top, float bottom) {
    for (const float x : xs) page.rules.push_back({x - 0.25F, top, x + 0.25F, bottom});
  }
  std::vector<Claim> claims() const {
    std::vector<int> runs(page.runs.size());
    std::ranges::iota(runs, 0);
    std::erase_if(runs, [&](int id) { return !is_usable(page.runs[id]); });
    std::vector<int> sideways =
        take_runs(runs, [&](int id) { return page.runs[id].direction != Direction::right; });
    std::vector<Claim> found = resolve({page, runs}, sideways, outer_caption);
    std::erase_if(found, [](const Claim& claim) { return claim.block.kind != BlockKind::table; });
    return found;
  }
  Block table() const { return claims().at(0).block; }
};

// Rows end in "/", and a cell that spans shows its rows and columns.
std::string shape(const Sketch& sketch) {
  std::string text;
  for (const Claim& claim : sketch.claims()) {
    Cell before{.column = -1};
    text += "[";
    for (const Cell& cell : claim.block.table.cells) {
      if (cell.row != before.row) text += "/";
      text.append(cell.column - (cell.row == before.row ? std::max(before.column, 0) : 0), '|');
      text += cell.text.plain;
      if (cell.row_span * cell.column_span > 1)
        text += fmt::format("<{}x{}>", cell.row_span, cell.column_span);
      before = cell;
    }
    text += "]";
  }
  std::ranges::replace(text, '\n', ' ');
  return text;
}

const std::vector<std::string> kFerries{"Route|Boats|Riders", "North|4|1,200", "East|12|860", "South|7|95"};
constexpr std::string_view kFerriesShape = "[Route|Boats|Riders/North|4|1,200/East|12|860/South|7|95]";
constexpr std::string_view kSentence = "the tide came in over the flats before the last boat";

TEST(Tables, ReadTheSameHoweverTheyAreRuled) {
  Sketch bare;
  bare.set({105, 205, 305}, 110, kFerries);
  Sketch book = bare, columns = bare, grid = bare, open = bare, striped = bare;
  book.across({100, 114, 156}, 100, 400);
  columns.across({100, 114, 156}, 100, 400);
  columns.down({100, 200, 300, 400}, 100, 156);
  grid.across({100, 114, 128, 142, 156}, 100, 400);
  grid.down({100, 200, 300, 400}, 100, 156);
  open.across({114, 128, 142}, 100, 400);
  open.down({200, 300}, 100, 156);
  striped.page.fills = {{{100, 100, 400, 114}, 0xDDDDDD}, {{100, 128, 400, 142}, 0xDDDDDD}};
  for (const Sketch& sketch : {bare, book, columns, grid, open, striped}) {
    EXPECT_EQ(shape(sketch), kFerriesShape);
    EXPECT_EQ(sketch.table().table.header_rows, 1);
    EXPECT_EQ(sketch.claims().at(0).runs.size(), sketch.page.runs.size());
    EXPECT_EQ(sketch.table().table.cells.at(5).box, (Box{305, 116, 330, 126}));
  }
}

TEST(Tables, DoNotDependOnTheOrderOfTheRuns) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 110, kFerries);
  std::ranges::reverse(sketch.page.runs);
  EXPECT_EQ(shape(sketch), kFerriesShape);
}

TEST(Tables, MissingRulesAreSpans) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 110, {"Route|Riders", "|May|June", "North|4|5", "|6|7"});
  sketch.across({100, 128, 156}, 100, 400);
  sketch.across({114, 142}, 200, 400);
  sketch.down({100, 200, 400}, 100, 156);
  sketch.down({300}, 114, 156);
  EXPECT_EQ(shape(sketch), "[Route<2x1>|Riders<1x2>/|May|June/North<2x1>|4|5/|6|7]");
  EXPECT_EQ(sketch.table().table.header_rows, 2);
}

TEST(Tables, AHeadingSpansTheColumnsOfItsUnderline) {
  Sketch sketch;
  sketch.write(245, 110, "Riders");
  sketch.set({105, 205, 255, 305, 355}, 124,
             {"Route|May|June|July|Fare", "North|4|5|6|1.50", "East|7|8|9|2.00"});
  sketch.across({100, 128, 156}, 100, 400);
  sketch.across({114}, 200, 335);
  EXPECT_EQ(shape(sketch),
            "[Route<2x1>|Riders<1x3>|||Fare<2x1>/|May|June|July/North|4|5|6|1.50/East|7|8|9|2.00]");
}

TEST(Tables, AGroupHeadingOfTwoLinesIsOneCell) {
  Sketch sketch;
  sketch.set({255}, 96, {"Daily", "crews"});
  sketch.set({105, 205, 255, 305}, 124, {"Route|May|June|July", "North|4|9|6", "East|7|2|9"});
  sketch.across({86, 128, 156}, 100, 400);
  sketch.across({114}, 200, 335);
  EXPECT_EQ(shape(sketch), "[Route<2x1>|Daily crews<1x3>/|May|June|July/North|4|9|6/East|7|2|9]");
}

TEST(Tables, ARuledCellKeepsItsLines) {
  Sketch sketch;
  sketch.set({105, 205}, 110, {"Stop|Notes", "Old|Closed in winter.", "Quay|Ask at the gate.", "Pier|Open"});
  sketch.across({100, 114, 142, 156}, 100, 400);
  sketch.down({100, 200, 400}, 100, 156);
  EXPECT_EQ(shape(sketch), "[Stop|Notes/Old Quay|Closed in winter. Ask at the gate./Pier|Open]");
}

TEST(Tables, WrappedLabelsJoinTheirRowAndGroupLabelsDoNot) {
  Sketch sketch;
  sketch.set({105, 255, 305}, 110,
             {"Cost|2030|2031", "Crew", "Wages of the seasonal", "deck hands|41|44", "Fuel and harbour dues",
              "Oil|7|9", "Repairs to the hull|3|2", "below water"});
  sketch.across({100, 114, 212}, 100, 340);
  EXPECT_EQ(shape(sketch),
            "[Cost|2030|2031/Crew/Wages of the seasonal deck hands|41|44/Fuel and harbour dues/Oil|7|9/"
            "Repairs to the hull below water|3|2]");
}

TEST(Tables, LeadersAndCurrencySignsMakeNoColumns) {
  Sketch sketch;
  sketch.set({100, 140, 200, 230, 300}, 110,
             {"Fuel|.........|$|410|12", "Crew|.........||95|7", "Dues|.........|$|505|19"});
  EXPECT_EQ(shape(sketch), "[Fuel|$ 410|12/Crew|95|7/Dues|$ 505|19]");
  EXPECT_EQ(sketch.claims().at(0).runs.size(), sketch.page.runs.size());
}

TEST(Tables, ACaptionPartsTwoTablesOfOneWidth) {
  Sketch sketch;
  for (const float top : {100, 180}) {
    sketch.write(100, top - 6, "Table 1: Ferries");
    sketch.set({105, 205, 305}, top + 10, kFerries);
    sketch.across({top, top + 14, top + 56}, 100, 400);
  }
  EXPECT_EQ(shape(sketch), fmt::format("{0}{0}", kFerriesShape));
}

TEST(Tables, AreFoundBesideAColumnOfProse) {
  Sketch sketch;
  sketch.set({40}, 68, std::vector(10, std::string(kSentence)));
  sketch.set({320, 400, 480}, 110, kFerries);
  EXPECT_EQ(shape(sketch), kFerriesShape);
}

TEST(Tables, AreNotShortLinesInTwoColumnsOfThePage) {
  Sketch sketch;
  sketch.set({40, 270, 320, 420, 520}, 110,
             {"Tides|2|Range|4.5|12", "Winds|2", "Lights|3|||14", "Buoys|5|||16", "Charts|4||7.5"});
  EXPECT_EQ(sketch.claims().size(), 1);
  sketch.set({40, 320}, 190, std::vector(5, fmt::format("{0}|{0}", kSentence)));
  EXPECT_EQ(shape(sketch), "");
}

TEST(Tables, OnLinedPaperLeaveOutTheTextAboveThem) {
  Sketch sketch;
  sketch.set({105}, 110, {"Monday", std::string(kSentence), "had left."});
  sketch.set({105, 230, 330}, 152, kFerries);
  for (std::size_t i = 0; i <= 3 + kFerries.size(); ++i) sketch.across({100 + kPitch * i}, 100, 400);
  EXPECT_EQ(shape(sketch), kFerriesShape);
}

TEST(Tables, ARuledHeaderMakesATableOfDescriptions) {
  Sketch sketch;
  const std::string text = fmt::format("Then {}", kSentence), more = fmt::format("|{}.", kSentence);
  sketch.set({105, 180}, 110,
             {"Stop|Notes", "Quay|" + text, more, "Pier|" + text, more, "Isle|" + text, more});
  sketch.across({114}, 100, 450);
  EXPECT_EQ(shape(sketch),
            fmt::format("[Stop|Notes/Quay|{0} {1}./Pier|{0} {1}./Isle|{0} {1}.]", text, kSentence));
}

TEST(Tables, CellsCentredInTallRowsKeepTheirColumn) {
  Sketch sketch;
  sketch.across({88, 106, 138, 170, 202}, 45, 330);
  sketch.set({50, 200}, 100, {"Route|Dogs From"}, bold);
  for (const float y : {118, 150, 182}) {
    sketch.set({50, 200}, y + 7, {"North quay|X"});
    sketch.set({225}, y, {"19-10-", "2017"});
  }
  EXPECT_EQ(sketch.table().table.columns, 3);
}

TEST(Tables, AreNotTheBoxesOfAScannedFigure) {
  Sketch sketch;
  sketch.across({88, 104, 118, 132, 146}, 45, 345);
  sketch.down({45, 120, 195, 270, 345}, 88, 146);
  sketch.set({50, 125, 200, 275}, 100, {"Harbour", "Ferry", "Tug|Barge", "Mate|Cook|Pilot|Boy"});
  sketch.page.rules[1].right = 120;
  for (const int inner : {2, 3}) sketch.page.rules[inner].right = 270;
  for (bifolio::Run& run : sketch.page.runs) run.scanned_line = 0;
  EXPECT_EQ(sketch.claims().size(), 1);
  sketch.outer_caption = Caption::figure;
  EXPECT_EQ(shape(sketch), "");
}

TEST(Tables, AnEmptyColumnOfAGridStays) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 110, {"North||4", "East||6"});
  sketch.across({100, 114, 128}, 100, 400);
  sketch.down({100, 200, 300, 400}, 100, 128);
  EXPECT_EQ(shape(sketch), "[North||4/East||6]");
  EXPECT_EQ(sketch.table().table.header_rows, 0);
}

TEST(Tables, TurnedHeadingsJoinTheirColumns) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 150, {"North|4|5", "East|6|7"});
  for (const auto& [x, text] : {std::pair(205.0F, "May"), std::pair(305.0F, "June")}) {
    sketch.page.runs.push_back({text, {x, 110, x + 10, 135}, x + 8, kSize, plain, 0, Direction::up});
  }
  sketch.across({100, 140, 154, 168}, 100, 400);
  sketch.down({100, 200, 300, 400}, 100, 168);
  EXPECT_EQ(shape(sketch), "[|May|June/North|4|5/East|6|7]");
}

TEST(Tables, ALabelSpansTheRowsThatItIsCentredOn) {
  Sketch sketch;
  sketch.set(
      {105, 205, 305}, 110,
      {"Route|Year|Riders", "|2029|40", "North|2030|52", "|2031|61", "|2029|7", "South|2030|9", "|2031|8"});
  sketch.across({100, 114, 198}, 100, 400);
  EXPECT_EQ(shape(sketch),
            "[Route|Year|Riders/North<3x1>|2029|40/|2030|52/|2031|61/South<3x1>|2029|7/|2030|9/|2031|8]");
}

TEST(Tables, ALabelSpansNamedRowsAndErrorsButNoTotal) {
  Sketch named, errors;
  named.set({105, 205, 305}, 110,
            {"Route|Boat|Riders", "North|Tern|40", "|Gull|52", "|Auk|1", "|Rail|3", "South|Skua|7",
             "East|Shag|2", "West|Coot|5", "||99"});
  named.across({100, 114, 170, 226}, 100, 400);
  EXPECT_EQ(shape(named),
            "[Route|Boat|Riders/North<4x1>|Tern|40/|Gull|52/|Auk|1/|Rail|3/South|Skua|7/East|Shag|2/"
            "West|Coot|5/||99]");
  errors.set({105, 205, 305}, 110,
             {"Cause|May|June", "Fare|0.31|0.42", "|(0.02)|(0.05)", "Rain|1.5|1.7", "|1.81|2.12"});
  EXPECT_EQ(shape(errors), "[Cause|May|June/Fare<2x1>|0.31|0.42/|(0.02)|(0.05)/Rain|1.5|1.7/|1.81|2.12]");
}

TEST(Tables, TicksAndUnitsUnderTheirOwnHeadingsAreColumns) {
  Sketch sketch;
  sketch.set({100, 122, 240, 256}, 110,
             {"Ok|Stop|Up|Unit", "•|Quay|12|%", "•|Pier|40|kg", "•|Isle|35|km", "•|Cape|17|kg"});
  sketch.across({100, 114, 128, 142, 156}, 95, 300);
  EXPECT_EQ(shape(sketch), "[Ok|Stop|Up|Unit/•|Quay|12|%/•|Pier|40|kg/•|Isle|35|km/•|Cape|17|kg]");
}

TEST(Tables, NumberedColumnsAreHeadings) {
  Sketch sketch;
  sketch.set({105, 205, 255, 305, 355}, 110,
             {"Route|1|2|3|4", "North|9|4|4|2", "East|7|8|1|3", "South|5|5|6|2"});
  EXPECT_EQ(sketch.table().table.header_rows, 1);
}

TEST(Tables, DashesForAMissingValuePartNoRow) {
  Sketch sketch;
  sketch.set({105, 205}, 110, {"Route|Boats", "North|4", "East|------", "South|7"});
  sketch.set({305}, 110, {"Riders", "1,200"});
  sketch.set({305}, 139, {"860", "95"});
  EXPECT_EQ(shape(sketch), "[Route|Boats|Riders/North|4|1,200/East||860/South|7|95]");
}

TEST(Tables, RulesInTheHeaderAloneMakeNoSpans) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 110,
             {"Route|Boats|Riders", "North|4|", "East|12|860", "South|7|95", "West|1|30"});
  sketch.across({100, 114, 170}, 100, 400);
  sketch.down({100, 200, 400}, 100, 170);
  sketch.down({300}, 100, 114);
  EXPECT_EQ(shape(sketch), "[Route|Boats|Riders/North|4/East|12|860/South|7|95/West|1|30]");
}

TEST(Tables, AHeadingAcrossAnEmptyStripeCellHasOneColumn) {
  Sketch sketch;
  sketch.set({105, 222, 305}, 110, {"Route|Passengers|Boats"});
  sketch.set({105, 260, 305}, 124, {"North|4|2", "East|12|3", "South|7|1"});
  sketch.across({100, 114, 156}, 100, 400);
  sketch.down({200, 230, 300}, 128, 142);
  EXPECT_EQ(shape(sketch), "[Route|Passengers|Boats/North|4|2/East|12|3/South|7|1]");
}

TEST(Tables, RowsInOneBandOfAGridPartLikeTheirNeighbours) {
  Sketch sketch;
  sketch.set({105, 205}, 110,
             {"Part|Size", "Hull below the line|Long", "Deck|Wide", "Keel|Deep", "Mast|Tall and very thin",
              "Sail|Big", "Cabin|Low", "Engine room|Hot", "Oar|Short"});
  sketch.across({100, 114, 128, 142, 156, 226}, 100, 400);
  sketch.down({100, 200, 400}, 100, 226);
  EXPECT_EQ(sketch.table().table.rows, 9);
}

TEST(Tables, LeaveOutTheParagraphsAroundThem) {
  Sketch loose, framed;
  loose.set({105, 205, 305}, 110, kFerries);
  framed = loose;
  loose.set({105, 160, 215, 270, 315}, 180, {"Then|all|at|once|so"});
  loose.set({105}, 194, std::vector(3, std::string(kSentence)));
  EXPECT_EQ(shape(loose), kFerriesShape);
  framed.set({105}, 68, std::vector(3, std::string(kSentence)));
  framed.across({56, 100, 114, 156}, 100, 400);
  EXPECT_EQ(shape(framed), kFerriesShape);
}

TEST(Tables, KeepALastRowOfDescriptionsWithNoRuleUnderIt) {
  Sketch sketch;
  sketch.set({105, 160, 210}, 110, {"Stop|Fare|Notes"});
  for (const float top : {124, 166, 208}) {
    sketch.set({105, 160}, top + kPitch, {"Quay|4"});
    sketch.set({210}, top, std::vector(3, std::string(kSentence)));
  }
  sketch.across({100, 114, 156, 198}, 100, 460);
  EXPECT_EQ(sketch.table().table.rows, 4);
  EXPECT_EQ(sketch.claims().at(0).runs.size(), sketch.page.runs.size());
}

TEST(Tables, AreFoundInTheSectionsOfAForm) {
  Sketch sketch;
  sketch.set({40, 440, 480, 520}, 110,
             {"Name|Age|Sex|Day", "Street|Town", "Ship||Flag", "Port|||Berth", "Mate|Rank"});
  sketch.set({290, 330, 370, 400}, 110, {"Hull|Deck|Keel|Mast"});
  sketch.write(40, 180, "Crossings", bold);
  sketch.set({40, 140, 240}, 194, kFerries);
  EXPECT_TRUE(shape(sketch).ends_with(kFerriesShape)) << shape(sketch);
}

TEST(Tables, OfWordsNeedNoHeadingOverEveryColumn) {
  Sketch sketch;
  sketch.set({40, 400}, 72, {"Delaware|Dover"});
  sketch.write(180, 90, "The following notes are listed:");
  sketch.set({40, 400}, 110, {"Class|Market"}, bold);
  sketch.set({40, 90, 400}, 124, std::vector<std::string>(8, "Blue|Notes|Open exchange"));
  EXPECT_EQ(sketch.table().table.rows, 9);
}

TEST(Tables, LookalikesAreLeftAlone) {
  std::vector<Sketch> sketches(13);
  sketches[0].set({40, 320}, 110, std::vector(12, fmt::format("{0}|{0}", kSentence)));
  sketches[0].across({98, 272}, 40, 560);
  sketches[1].set({105}, 110, std::vector(4, std::string(kSentence)));
  sketches[1].across({98, 160}, 100, 400);
  sketches[1].down({100, 400}, 98, 160);
  sketches[2].set({100, 130, 400}, 110, {"1|Tides|3", "2|Boats|9", "3|Crews|14", "4|Fares|22"});
  sketches[3].set(
      {100, 150, 250}, 110,
      {"int|boats;|// afloat", "long|riders;|// a day", "char|dock;|// name", "bool|open;|// now"},
      typewriter);
  sketches[4].set({100, 150, 200}, 110, {"a|1|0", "b|0|1", "c|2|2", "d|3|1"}, math);
  sketches[5].set({100, 130}, 110, {"1.|Buy a ticket", "2.|Wait", "3.|Board", "4.|Sit down"});
  sketches[6].across({100, 150, 200, 250}, 100, 400);
  sketches[6].down({100, 200, 300, 400}, 100, 250);
  sketches[6].set({110, 210, 310}, 120, {"12|40|31"});
  sketches[6].set({110, 210}, 220, {"7|9"});
  sketches[6].page.drawings = {{110, 110, 390, 230}};
  // The two axes and the legend of a plot.
  sketches[7].set({100, 150, 300}, 110, {"0.8||40", "|Boats", "0.6||30", "|Riders", "0.4||20"});
  // Keys drawn in boxes within a sentence.
  sketches[8].set({100, 131, 156, 181}, 110, {"Press|Ctrl|Alt|Del"});
  sketches[8].across({100, 114}, 128, 200);
  sketches[8].down({128, 153, 178, 200}, 100, 114);
  // The rules around the body of a page that has a sidebar.
  sketches[9].set({200}, 110, std::vector(12, std::string(kSentence)));
  sketches[9].set({40}, 110, {"Contact", "Press office", "Open daily"}, bold);
  sketches[9].across({98, 272}, 40, 460);
  // Narrow columns of a newspaper, and an index.
  sketches[10].set({40, 130, 220}, 110,
                   std::vector<std::string>(9, "the tide came in|over the flats at|noon and so the"));
  sketches[11].set({40, 300}, 110, std::vector<std::string>(9, "Ferries, 12, 40|Tides, 7"));
  // Boxed lines with wide spaces.
  sketches[12].set({105, 130, 155}, 110, {"Keys|must|be new", "Each|user|has one", "Lost|ones|expire"});
  sketches[12].across({100, 114, 142}, 100, 220);
  for (const auto& [index, sketch] : std::views::enumerate(sketches)) EXPECT_EQ(shape(sketch), "") << index;
}

TEST(Tables, CarryOnWhenTheHeaderRepeatsOrIsAbsent) {
  const auto table_of = [](const std::vector<float>& lefts, const std::vector<std::string>& lines) {
    Sketch sketch;
    sketch.set(lefts, 110, lines);
    return sketch.table();
  };
  const Block first = table_of({105, 205, 305}, kFerries);
  const std::vector<std::string> more{"North|3|1,410", "Isle|2|77", "Cape|1|12"};
  EXPECT_TRUE(continues_table(first, first));
  EXPECT_TRUE(continues_table(first, table_of({135, 235, 335}, more)));
  EXPECT_FALSE(continues_table(first, table_of({105, 255, 305}, more)));
  EXPECT_FALSE(
      continues_table(first, table_of({105, 205, 305}, {"Crew|Days|Pay", "Ann|4|1,200", "Bo|5|860"})));
}

TEST(Tables, SurviveNonsense) {
  Sketch sketch;
  sketch.set({105, 205, 305}, 110, kFerries);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  sketch.page.runs.push_back({.text = "x", .box = {nan, nan, nan, nan}, .size = kSize});
  sketch.page.runs.emplace_back();
  sketch.page.rules = {{nan, 0, 1, nan}, {}};
  sketch.page.fills = {{{0, nan, nan, 5}, 0}};
  EXPECT_EQ(shape(sketch), kFerriesShape);
  EXPECT_EQ(shape(Sketch{}), "");
}

TEST(Tables, KeepARaisedNumberInItsCell) {
  Sketch sketch;
  sketch.set({50, 150, 250}, 100, {"Cipher|Work|Keys", "Old|2|12", "New|2|14", "Next|2|16"});
  for (const float baseline : {114, 128, 142})
    sketch.page.runs.push_back({.text = "128",
                                .box = {155, baseline - 10, 166, baseline - 3},
                                .baseline = baseline - 4.5F,
                                .size = 7});
  const Table table = sketch.table().table;
  EXPECT_EQ(table.rows, 4);
  EXPECT_EQ(table.cells.at(4).text, (Text{"2128", {{1, 4, {.superscript = true}}}}));
}

}  // namespace
}  // namespace bifolio::layout
