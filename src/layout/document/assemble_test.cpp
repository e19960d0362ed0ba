#include <gtest/gtest.h>

#include "layout/document/page_numbers.h"
#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

Document document_of(const std::vector<Typesetter>& pages, std::vector<Bookmark> bookmarks = {}) {
  Document document{.page_count = static_cast<int>(pages.size()), .bookmarks = std::move(bookmarks)};
  for (const Typesetter& type : pages) document.pages.push_back(lay_out(type.page));
  return document;
}

Document assembled(const std::vector<Typesetter>& pages, std::vector<Bookmark> bookmarks = {}) {
  Document document = document_of(pages, std::move(bookmarks));
  assemble(document);
  return document;
}

std::string outline_of(const Document& document) {
  std::string outline;
  for (const Page& page : document.pages)
    for (const Block& block : page.blocks)
      if (block.kind == BlockKind::heading)
        outline += fmt::format("{} {};", std::string(block.level, '#'), block.text.plain);
  return outline;
}

// Each of the lines, with a paragraph under it.
Typesetter sections(const std::vector<std::pair<std::string, TestType>>& lines) {
  Typesetter type;
  float y = 150;
  for (const auto& [text, style] : lines) {
    type.line(50, y, text, style);
    y = type.paragraph(50, 550, y + 18, prose("Then")) + 20;
  }
  return type;
}

constexpr TestType kLarge{14, kBold}, kStrong{10, kBold};

TEST(Headings, TakeTheirDepthFromStyle) {
  const Typesetter page = sections(
      {{"Harbour", {20}}, {"Tides", kLarge}, {"Springs", kStrong}, {"Neaps", kStrong}, {"Winds", kLarge}});
  EXPECT_EQ(outline_of(assembled({page})), "# Harbour;## Tides;### Springs;### Neaps;## Winds;");
}

TEST(Headings, TakeTheirDepthFromNumbersBeforeStyle) {
  const Typesetter page = sections({{"1. Tides", kStrong},
                                    {"1.1 Springs", kStrong},
                                    {"Range", kStrong},
                                    {"2. Winds", kStrong},
                                    {"References", kStrong}});
  EXPECT_EQ(outline_of(assembled({page})), "# 1. Tides;## 1.1 Springs;### Range;# 2. Winds;# References;");
}

TEST(Headings, TakeTheirDepthFromBookmarksBeforeAllElse) {
  const Typesetter page = sections({{"Tides", kLarge}, {"Springs", kLarge}, {"Plain", {}}});
  EXPECT_EQ(outline_of(assembled({page}, {{"Tides", 1, 1}, {"Springs", 2, 1}, {"Plain", 3, 1}})),
            "# Tides;## Springs;### Plain;");
}

TEST(Headings, AreNotSentencesCaptionsOrContents) {
  const Typesetter page = sections({{"Never moor here.", kStrong},
                                    {"Figure 2: Tides", kStrong},
                                    {"Tides ........ 4", kStrong},
                                    {"Bring these:", kStrong}});
  EXPECT_EQ(outline_of(assembled({page})), "");
}

TEST(Headings, OfAScanNeedNoOtherPage) {
  Typesetter page = sections({{"Harbour", {22}}, {"Tides", {15}}, {"Winds", {15}}});
  page.scan();
  EXPECT_EQ(outline_of(assembled({page})), "# Harbour;## Tides;## Winds;");
}

TEST(Headings, OfAScanMayBeLittleLargerIfCentred) {
  Typesetter page;
  page.line(270, page.paragraph(50, 550, 150, prose("One")) + 20, "Spring tides", {11.2f});
  page.paragraph(50, 550, 230, prose("Two"));
  page.scan();
  for (bifolio::Run& run : page.page.runs) run.size = run.box.height();
  EXPECT_EQ(outline_of(assembled({page})), "# Spring tides;");
}

TEST(Headings, IncludeTheItemsOfAFilingAndUnderlinedLines) {
  Typesetter page = sections({{"Item 1A. Risk Factors.", kStrong}, {"Storms", {}}});
  const Box last = std::ranges::find(page.page.runs, "Storms", &bifolio::Run::text)->box;
  page.page.rules = {{last.left, last.bottom - 1, last.right, last.bottom - 0.5f}};
  EXPECT_EQ(outline_of(assembled({page})), "# Item 1A. Risk Factors.;## Storms;");
}

TEST(Headings, IncludeTheTitlesOfClauses) {
  Typesetter type;
  const float end = type.line(50, 150, "7. Termination.", kStrong);
  type.line(end, 150, " Either party may end this lease by a notice in writing that is handed to the");
  type.paragraph(50, 550, 162, prose("other"));
  type.paragraph(50, 550, 230, prose("7.1 The tenant shall see that"));
  const Document document = assembled({type});
  EXPECT_EQ(outline_of(document), "# 7. Termination.;");
  EXPECT_EQ(document.pages[0].blocks.at(2).marker, "7.1");
}

TEST(Headings, OverATableAreKnownByItsType) {
  Typesetter type;
  type.line(50, 150, "Landings", kLarge);
  for (int row = 0; row < 5; ++row)
    for (int column = 0; column < 3; ++column)
      type.line(50 + 100 * column, 180 + 14 * row,
                column ? std::to_string(130 + 17 * row * column) : "Herring");
  EXPECT_EQ(outline_of(assembled({type})), "# Landings;");
}

TEST(Headings, AreNotRowsOfFigures) {
  EXPECT_EQ(outline_of(assembled({sections({{"3 three 7 seven 11 eleven 15 fifteen 19 nineteen", kLarge}})})),
            "");
}

// A head that names the section, a constant foot, a page number, and a paragraph over every page break.
std::vector<Typesetter> book(int pages) {
  std::vector<Typesetter> book;
  for (int number = 1; number <= pages; ++number) {
    Typesetter& type = book.emplace_back(number);
    const std::string topic(5, static_cast<char>('a' + number % 26));
    type.line(50, 50, "On " + topic, {.size = 8});
    const float y = type.paragraph(50, 550, 150, prose(number == 1 ? "First" : "ward"));
    type.line(50, y + 20, "About " + topic, {12.f + 2 * (number % 7), kBold});
    type.line(50, y + 40, "Then the long voyage of that little boat went on and on, ever home-");
    type.line(50, 760, "Harbour Office", {.size = 8});
    type.line(530, 760, std::to_string(number + 100), {.size = 8});
  }
  return book;
}

TEST(Furniture, IsLabelledAndGivesThePageItsLabel) {
  const Page page = assembled(book(4)).pages[2];
  std::string kinds;
  for (const Block& block : page.blocks) kinds += fmt::format("{} ", name_of(block.kind));
  EXPECT_EQ(kinds,
            fmt::format("header paragraph heading paragraph footer {} ", name_of(BlockKind::page_number)));
  EXPECT_EQ(page.label, "103");
}

TEST(Furniture, IsNotWhatOnlyStandsAtTheTopOfEveryPage) {
  std::vector<Typesetter> pages;
  for (const int invoice : {5130, 5377, 6204, 6950}) {
    Typesetter& type = pages.emplace_back(pages.size() + 1);
    type.line(50, 60, fmt::format("Invoice {}", invoice));
    type.paragraph(50, 550, 150, prose("Dear"));
  }
  for (const Page& page : assembled(pages).pages) EXPECT_EQ(page.blocks[0].kind, BlockKind::paragraph);
}

// Pages of prose, each with what `add` sets on it.
Document pages_with(int count, const auto& add) {
  std::vector<Typesetter> pages;
  for (int number = 1; number <= count; ++number) {
    Typesetter& type = pages.emplace_back(number);
    type.paragraph(50, 550, 150, prose("Then", 12));
    add(type, number);
  }
  return assembled(pages);
}

const Block& block_with(const Page& page, std::string_view words) {
  const auto found =
      std::ranges::find_if(page.blocks, [&](const Block& block) { return block.text.plain.contains(words); });
  if (found == page.blocks.end()) throw std::runtime_error(fmt::format("no block has {}", words));
  return *found;
}

TEST(Furniture, IsNotWhatIsFilledInAtOnePlaceInTheTypeOfTheText) {
  const Document document = pages_with(5, [](Typesetter& type, int number) {
    type.line(50, 50, std::array{"Anna Berg", "Tom Reed", "Mia Chen", "Raj Patel", "Eva Lund"}[number - 1]);
    type.line(50, 760, number == 4 ? "Result: FAILED" : "Result: PASSED");
  });
  for (const Page& page : document.pages)
    for (const Block& block : page.blocks) EXPECT_EQ(block.kind, BlockKind::paragraph) << block.text.plain;
}

TEST(Furniture, DoesNotLoseANumberThatOnlyKeepsStepWithThePages) {
  for (const float size : {10, 8})
    for (const char* label : {"Sample", "Invoice no."})
      for (const Page& page : pages_with(4, [&](Typesetter& type, int number) {
                                type.line(50, 50, fmt::format("{} {}", label, number), {size});
                              }).pages)
        EXPECT_FALSE(is_dispensable(block_with(page, label))) << label << size;
}

TEST(Furniture, MayGoOnlyIfItsWordsRecur) {
  const Document document = pages_with(4, [](Typesetter& type, int number) {
    type.line(50, 50, fmt::format("Account {}", number == 3 ? 7781 : 5204), {8});
    type.line(50, 760, fmt::format("Harbour Office, page {} of 4", number));
  });
  for (const Page& page : document.pages) {
    EXPECT_EQ(block_with(page, "Account").kind, BlockKind::header);
    EXPECT_EQ(is_dispensable(block_with(page, "Account")), page.number != 3);
    EXPECT_TRUE(is_dispensable(block_with(page, "Harbour")));
  }
}

TEST(Furniture, APageNumberLeavesTheTitleInItsRow) {
  const Document document = pages_with(4, [](Typesetter& type, int number) {
    type.line(50, 60, std::array{"Aims", "Tides", "Tides", "Costs"}[number - 1], {18, kBold});
    type.line(540, 60, std::to_string(number));
  });
  EXPECT_EQ(outline_of(document), "# Aims;# Tides;# Tides;# Costs;");
  EXPECT_EQ(document.pages[2].label, "3");
}

TEST(Furniture, IsNotTheFirstStepOfAProcedure) {
  Typesetter type;
  for (int step = 1; step <= 3; ++step) {
    type.line(50, 40 + 22 * step, std::to_string(step));
    type.line(85, 40 + 22 * step, "Turn the next screw.");
  }
  EXPECT_EQ(texts_of(read_alone(type.page)).at(0), "1 Turn the next screw.");
}

TEST(Furniture, OfALonePageIncludesAnImprintAndWhatHeadsNothing) {
  Typesetter type;
  type.line(50, 80, "Coastal Review", kLarge);
  type.paragraph(50, 550, 150, prose("and", 16));
  type.line(50, 715, "Downloaded from example.org on 3 May.", {8});
  const Page page = read_alone(type.page);
  EXPECT_EQ(page.blocks.front().kind, BlockKind::header);
  EXPECT_EQ(page.blocks.back().kind, BlockKind::footer);
  EXPECT_TRUE(std::ranges::none_of(page.blocks, is_dispensable));
}

TEST(Furniture, IncludesATitleThatEveryPageRepeatsButTheFirst) {
  const Document document =
      pages_with(5, [](Typesetter& type, int) { type.line(50, 135, "Tide tables", {18}); });
  EXPECT_EQ(outline_of(document), "# Tide tables;");
  EXPECT_TRUE(is_dispensable(document.pages[4].blocks[0]));
}

// The running heads and feet of a page of prose that has these lines as well.
std::string furniture_with(const std::vector<std::tuple<float, float, std::string, TestType>>& lines) {
  Typesetter type;
  type.paragraph(50, 550, 150, prose("Then", 12));
  for (const auto& [x, y, text, style] : lines) type.line(x, y, text, style);
  std::string found;
  for (const Block& block : read_alone(type.page).blocks)
    if (is_furniture(block.kind)) found += block.text.plain + ";";
  return found;
}

TEST(Furniture, OfALonePageMayBeLargeBesideItsNumber) {
  EXPECT_EQ(furniture_with({{50, 40, "142", {19}}, {250, 40, "Lighthouses", {19}}}), "142 Lighthouses;");
  EXPECT_EQ(furniture_with({{50, 100, "4", {}}, {400, 100, "Chapter 1. Tides", {}}}), "4 Chapter 1. Tides;");
  EXPECT_EQ(furniture_with({{250, 40, "Lighthouses", {19}}}), "");
  EXPECT_EQ(furniture_with({{50, 40, "3 Lighthouses", kLarge}}), "");
}

TEST(Furniture, OfALonePageStandsWhereNoTitleDoes) {
  EXPECT_EQ(furniture_with({{450, 50, "Harbour Board", kStrong}}), "Harbour Board;");
  EXPECT_EQ(furniture_with({{250, 50, "US 9,123,456 B2", kLarge}}), "US 9,123,456 B2;");
  EXPECT_EQ(furniture_with({{50, 50, "Harbour Board", kStrong}}), "");
  EXPECT_EQ(furniture_with({{250, 670, "Page 4 of 6", {}}, {50, 700, "It is signed below.", {}}}),
            "Page 4 of 6;");
}

TEST(Furniture, MayNameTheChapterInTheTypeOfTheText) {
  std::vector<Typesetter> pages;
  for (const std::string_view title : {"Tides", "Winds", "Buoys", "Locks"}) {
    const int number = std::ssize(pages) + 1;
    Typesetter& type = pages.emplace_back(number);
    type.line(50, 50, fmt::format("Chapter {}: {}", number + 4, title));
    type.line(540, 50, std::to_string(number));
    type.paragraph(50, 550, 150, prose("Then"));
  }
  for (const Page& page : assembled(pages).pages) EXPECT_EQ(page.blocks[0].kind, BlockKind::header);
}

TEST(Headings, AreNotDatesOrAddressesButMayEndInACompanysForm) {
  const Typesetter page = sections(
      {{"Harbour Works Inc.", kStrong}, {"November 9, 2020", kStrong}, {"La Jolla, CA 92037", kStrong}});
  EXPECT_EQ(outline_of(assembled({page})), "# Harbour Works Inc.;");
}

TEST(Furniture, IncludesATiledWatermark) {
  Typesetter type;
  type.paragraph(50, 550, 150, prose("Then", 16));
  const std::vector<std::string> text = texts_of(read_alone(type.page));
  for (const float y : {140, 300, 460, 620})
    type.page.runs.push_back({.text = "Internal",
                              .box = {100, y, 160, y + 35},
                              .baseline = y + 30,
                              .size = 14,
                              .color = 0xCCCCCC});
  const Page page = read_alone(type.page);
  EXPECT_EQ(page.blocks.at(0).text.plain, text.at(0));
  EXPECT_EQ(page.blocks.at(1).kind, BlockKind::header);
}

TEST(Furniture, AYearIsNoPageNumber) {
  const Page page = pages_with(1, [](Typesetter& type, int) { type.line(290, 760, "2019"); }).pages[0];
  EXPECT_FALSE(is_dispensable(block_with(page, "2019")));
  EXPECT_EQ(page.label, "");
}

TEST(Furniture, OfAScanNeedsNoOtherPage) {
  Typesetter type;
  type.line(50, 50, "Notes on tides", {.size = 8});
  type.paragraph(50, 550, 150, prose("Then", 16));
  type.line(295, 760, "17");
  type.scan();
  const Page page = assembled({type, Typesetter(2)}).pages[0];
  EXPECT_EQ(page.blocks[0].kind, BlockKind::header);
  EXPECT_EQ(page.label, "17");
}

TEST(Furniture, OfALonePageMayStandWellInsideIt) {
  Typesetter footed, numbered;
  footed.paragraph(50, 550, 150, prose("Then", 16));
  numbered = footed;
  for (const float x : {50, 275, 500}) footed.line(x, 725, "Issue four");
  numbered.line(295, 400, "62");
  EXPECT_EQ(std::ranges::count(assembled({footed}).pages[0].blocks, BlockKind::footer, &Block::kind), 3);
  EXPECT_EQ(assembled({numbered}).pages[0].label, "62");
}

TEST(Furniture, KnowsAPageNumberByItsWording) {
  EXPECT_EQ(printed_number("- 12 -"), "12");
  EXPECT_EQ(printed_number("Page 3 of 40"), "3");
  EXPECT_EQ(printed_number("12/03"), "");
  EXPECT_EQ(printed_number("xiv"), "xiv");
  EXPECT_EQ(printed_number("A-6"), "A-6");
  for (const char* text : {"12.50", "Total 12", "1/2/2020", "123456", "civil"})
    EXPECT_EQ(printed_number(text), "") << text;
}

TEST(Links, JoinAParagraphOverAPage) {
  EXPECT_EQ(assembled(book(4)).pages[1].blocks[1].continues, Join::hyphen);
}

TEST(Links, JoinOnlyUnfinishedParagraphsOverAColumn) {
  for (const bool finished : {true, false}) {
    Typesetter type;
    type.line(50, 150, "One day the harbour master, who had not been out");
    type.line(50, 162, "of his office since the gales of the winter, and");
    type.line(50, 174,
              finished ? "did not care to, went." : "did not care to, went out along the long pier to");
    type.paragraph(310, 550, 150, prose(finished ? "Two" : "see"));
    EXPECT_EQ(assembled({type}).pages[0].blocks.at(1).continues, finished ? Join::none : Join::space);
  }
}

TEST(Links, JoinAParagraphPastAListingThatFloats) {
  Typesetter first, second(2);
  first.line(50, 600, "One day the harbour master, who had not been out");
  first.line(50, 612, "of his office, went out along the long pier to");
  second.line(50, 200, "tide = read(gauge)", {.font = kMono});
  second.line(50, 230, "Listing 1: The gauge");
  second.paragraph(50, 550, 270, prose("see"));
  EXPECT_EQ(assembled({first, second}).pages[1].blocks.at(2).continues, Join::space);
}

TEST(Links, JoinATableOverAPageUnlessItHasACaptionOfItsOwn) {
  for (const auto& [caption, join] :
       {std::pair("Table 1: Tides (continued)", Join::rows), {"Table 2: Winds", Join::none}}) {
    std::vector<Typesetter> pages{Typesetter(1), Typesetter(2)};
    pages[1].line(50, 280, caption);
    for (Typesetter& type : pages)
      for (int row = 0; row < 5; ++row) {
        type.page.rules.push_back({50, 290.f + 16 * row, 400, 290.5f + 16 * row});
        for (int column = 0; column < 3 && row < 4; ++column)
          type.line(55 + 120 * column, 302 + 16 * row,
                    row == 0 ? "Height" : std::to_string(row * 7 + type.page.number));
      }
    pages[0].line(50, 365, "All in metres", {.size = 8});
    const Block table = assembled(pages).pages[1].blocks.at(1);
    EXPECT_EQ(table.kind, BlockKind::table);
    EXPECT_EQ(table.continues, join) << caption;
  }
}

TEST(Links, ResumeAnInnerListOnTheNextPage) {
  Typesetter first, second(2);
  first.line(50, 300, "• Sails");
  first.line(70, 312, "• Jib");
  second.line(70, 300, "• Main");
  EXPECT_EQ(assembled({first, second}).pages[1].blocks.at(0).level, 2);
}

TEST(Assemble, GivesAnyPageWhatAFullReadGivesIt) {
  const Document raw = document_of(book(60));
  Document whole = raw;
  assemble(whole);
  const std::vector<int> sample = sample_pages(60);
  ASSERT_LT(sample.size(), 30);
  for (const Page& page : whole.pages) {
    Document part = raw;
    std::erase_if(part.pages, [&](const Page& other) {
      return std::abs(other.number - page.number) > kNeighbourPages &&
             !std::ranges::contains(sample, other.number);
    });
    assemble(part);
    EXPECT_TRUE(*find_page(part, page.number) == page) << page.number;
  }
}

TEST(Sample, IsSortedAndInsideTheDocument) {
  for (int count = 0; count < 200; ++count) {
    const std::vector<int> pages = sample_pages(count);
    EXPECT_EQ(std::ranges::adjacent_find(pages, std::greater_equal{}), pages.end()) << count;
    EXPECT_TRUE(count == 0 ? pages.empty() : pages.front() == 1 && pages.back() <= count) << count;
  }
}

}  // namespace
}  // namespace bifolio::layout
