// Anchors, budgets and chunks.
#include <random>
#include <ranges>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "model/error.h"
#include "query/budget.h"
#include "query/chunks.h"
#include "query/format.h"
#include "query/tokens.h"
#include "render/sample_documents.h"

namespace bifolio::query {
namespace {

using namespace sample;

std::string read(const Document& doc, std::string_view at, Format format = Format::text) {
  return write(doc, select(doc, resolve(parse_anchor(at), doc), format), {format});
}

Document report() {
  Document doc = document(
      {{heading("1. Aims"), paragraph("a"), heading("1.1 Scope", 2), paragraph("b")},
       {block(BlockKind::caption, "Table 7: Costs"), table({{"k", "v"}, {"x", "1"}})},
       {continuing(table({{"k", "v"}, {"y", "2"}}), Join::rows), heading("11. Ends"), paragraph("c")}});
  doc.pages[1].label = "ii";
  return doc;
}

TEST(Anchors, NamePagesBlocksSectionsAndTables) {
  const Document doc = report();
  for (const char* at : {"p2", "2", "Page 2", "slide 2", "printed ii"})
    EXPECT_EQ(read(doc, at), "Table 7: Costs\n\nk\tv\nx\t1\n") << at;
  EXPECT_EQ(read(doc, "p1.2"), "a\n");
  EXPECT_EQ(read(doc, "p1.2-3"), "a\n\n1.1 Scope\n");
  EXPECT_EQ(read(doc, "p1.4-p2.1"), "b\n\nTable 7: Costs\n");
  EXPECT_EQ(read(doc, "p3-,p1"), read(doc, "p1,3"));
  for (const char* at : {"s3.2", "s3.3", "ends", "section 11"})
    EXPECT_EQ(read(doc, at), "11. Ends\n\nc\n") << at;
  for (const char* at : {"s1.3", "1.1", "§1.1"})
    EXPECT_EQ(read(doc, at), "1.1 Scope\n\nb\n\nTable 7: Costs\n\nk\tv\nx\t1\ny\t2\n") << at;
  for (const char* at : {"t2.2", "t3.1", "Table 7", "p2-3"})
    EXPECT_EQ(read(doc, at, Format::csv), "k,v\nx,1\ny,2\n") << at;
  for (const OutlineEntry& entry : outline_of(doc)) EXPECT_NE(read(doc, entry.anchor), "");
}

TEST(Anchors, NameItemsAndClauses) {
  const Document doc =
      document({{heading("Item 1A. Risk Factors"), paragraph("a"), heading("Terms"),
                 item("Wash the deck.", 1, "1."), item("The tenant shall pay.", 1, "2."),
                 item("Rent is due in May.", 1, "2.1"), heading("Risk Factors"), paragraph("b")}});
  EXPECT_EQ(read(doc, "risk factors"), "Item 1A. Risk Factors\n\na\n");
  for (const char* at : {"clause 2.1", "section 2.1"})
    EXPECT_EQ(read(doc, at), "2.1 Rent is due in May.\n") << at;
  const auto titles =
      outline_of(doc) | std::views::transform(&OutlineEntry::title) | std::ranges::to<std::vector>();
  EXPECT_EQ(titles, (std::vector<std::string>{"Item 1A. Risk Factors", "Terms", "2. The tenant shall pay.",
                                              "2.1 Rent is due in May.", "Risk Factors"}));
}

TEST(Anchors, ThatNameNothingFail) {
  for (const char* at : {"p0", "p3-2", "p4", "p1.9", "p9.1", "p1.3-2", "t1.1", "table 1", "section 2",
                         "nowhere", "p99999999999"})
    EXPECT_THROW(read(report(), at), Error) << at;
}

TEST(Anchors, NameCellsOfASheet) {
  Block cells = table({{"a", "b", "c"}, {"1", "2", "3"}, {"4", "5", "6"}}), title = heading("Costs");
  cells.table.sheet_row = cells.table.sheet_column = 2;
  title.table.sheet_row = title.table.sheet_column = 1;
  Document doc = document({{title, cells}});
  doc.paging = Paging::sheets;
  doc.pages[0].label = "Q1 2026!";
  EXPECT_EQ(read(doc, "'Q1 2026!'!C3:$Z$9", Format::csv), "2,3\n5,6\n");
  EXPECT_EQ(read(doc, "q1 2026!!A1:B2"), "Costs\n\na\n");
  EXPECT_EQ(read(doc, "D:D"), "c\n3\n6\n");
  EXPECT_EQ(read(doc, "Q1 2026!"), read(doc, "p1"));
}

// Every word is different, and begins with the letter w.
class DocumentGenerator {
 public:
  explicit DocumentGenerator(int seed) : random_(seed) {}

  Document generate() {
    std::vector<std::vector<Block>> pages(between(1, 5));
    for (std::vector<Block>& blocks : pages)
      for (int count = between(0, 6); count > 0; --count) blocks.push_back(any_block());
    return document(pages);
  }
  int between(int least, int most) { return least + random_() % (most - least + 1); }

  int words = 0;

 private:
  std::string text(int count) {
    std::string made;
    for (; count > 0; --count) made += fmt::format("w{}{} ", words++, between(0, 9) == 0 ? " 東京。" : "");
    return made;
  }

  Block any_block() {
    const int kind = between(0, 9);
    if (kind == 0) return heading(text(2), between(1, 3));
    if (kind == 1) return item(text(5), between(1, 3));
    if (kind == 2) return block(BlockKind::page_number, "7");
    if (kind == 3) return continuing(paragraph(text(between(1, 300))));
    if (kind > 5) return paragraph(text(between(1, 30)));
    std::vector<std::vector<std::string>> rows{{"Key", "Value"}};
    for (int count = between(1, 30); count > 0; --count)
      rows.push_back({text(1), text(between(0, 40) == 0 ? 200 : 1)});
    return continuing(table(rows), kind == 4 ? Join::rows : Join::none);
  }

  std::mt19937 random_;
};

void count_words(std::string_view text, std::vector<int>& seen) {
  for (std::size_t i = 0; i + 1 < text.size(); ++i)
    if (text[i] == 'w' && std::isdigit(text[i + 1])) ++seen.at(std::strtol(&text[i + 1], nullptr, 10));
}

TEST(Budget, PagingGivesEveryWordOnceWithinAnyBudget) {
  for (int seed = 0; seed < 150; ++seed) {
    DocumentGenerator generator(seed);
    const Document doc = generator.generate();
    const Format format = seed % 2 ? Format::markdown : Format::text;
    const Selection all = select(doc, {}, format);
    const Budget budget{static_cast<std::size_t>(generator.between(1, seed % 5 ? 1500 : 100)),
                        [&](std::span<const Piece> pieces) { return write(doc, pieces, {format}); }};
    std::vector<int> seen(generator.words);
    std::optional<Position> from;
    do {
      const Portion portion = take(all, from, budget);
      const std::string text = budget.write(portion.pieces);
      ASSERT_LE(estimate_tokens(text), std::max<std::size_t>(budget.tokens, 100)) << seed;
      ASSERT_TRUE(!portion.next || portion.next != from) << seed;
      count_words(text, seen);
      from = portion.next;
    } while (from);
    ASSERT_EQ(seen, std::vector(generator.words, 1)) << seed;
  }
}

TEST(Budget, RepeatsTheHeaderOfATableThatIsCut) {
  std::vector<std::vector<std::string>> rows(200, {"1", "2"});
  const Block headless = continuing(table(rows, 0), Join::rows);
  rows[0] = {"Key", "Value"};
  const Document doc = document({{table(rows)}, {headless}});
  const Budget budget{300, [&](std::span<const Piece> pieces) { return write(doc, pieces, {Format::csv}); }};
  int replies = 0;
  for (std::optional<Position> from; replies == 0 || from; ++replies) {
    const Portion portion = take(select(doc, {}, Format::csv), from, budget);
    EXPECT_TRUE(budget.write(portion.pieces).starts_with("Key,Value\n1,2\n"));
    from = portion.next;
  }
  EXPECT_GT(replies, 4);
}

TEST(Budget, StopsBeforeAPendingPageAndRefusesAPlaceThatIsNotThere) {
  Document doc = document({{paragraph("é")}, {}, {paragraph("c")}});
  doc.pages[1].notices.push_back({Notice::Kind::pending, "Later."});
  const Budget budget{1000, [&](std::span<const Piece> pieces) { return write(doc, pieces, {}); }};
  const Selection all = select(doc, {}, Format::markdown);
  EXPECT_EQ(take(all, {}, budget).next, Position{2});
  for (const Position& nowhere : {Position{1, 1, 0, 99}, {1, 1, 5, 0}, {1, 1, 0, -1}, {1, 1, 0, 1}, {3, 9}})
    EXPECT_THROW(take(all, nowhere, budget), Error);
}

TEST(Chunks, AreBoundedAndCoverEverything) {
  for (int seed = 0; seed < 40; ++seed) {
    DocumentGenerator generator(seed);
    std::istringstream lines(chunks(generator.generate(), "f"));
    std::vector<int> seen(generator.words);
    for (std::string line; std::getline(lines, line);) {
      const std::string text = nlohmann::json::parse(line)["text"];
      ASSERT_LE(estimate_tokens(text), kChunkTokens);
      count_words(text, seen);
    }
    ASSERT_EQ(seen, std::vector(generator.words, 1)) << seed;
  }
}

TEST(Chunks, OfTheRestOfATableGiveEachRowOnceUnderItsHeader) {
  std::vector<std::vector<std::string>> rows{{"Key", "Value"}};
  for (int row = 1; row < 400; ++row) rows.push_back({fmt::format("k{}", row), "v"});
  const Document doc = document({{table(rows)}});
  const Budget budget{100'000,
                      [&](std::span<const Piece> pieces) { return write(doc, pieces, {Format::chunks}); }};
  const std::string lines = budget.write(take(select(doc, {}, Format::chunks), {{1, 1, 100}}, budget).pieces);
  const auto count = [&](std::string_view word) {
    return std::ranges::distance(lines | std::views::split(word)) - 1;
  };
  EXPECT_GT(count("\n"), 1);
  EXPECT_EQ(count("| Key | Value |"), count("\n"));
  for (int row = 1; row < 400; ++row) EXPECT_EQ(count(fmt::format("| k{} |", row)), row >= 100) << row;
}

TEST(Chunks, OfEnormousCellsGiveEachWordOnceAndInOrder) {
  constexpr int kWordsInCell = 20'000;
  std::vector<std::vector<std::string>> rows(3, {""});
  std::vector<std::string> written, found;
  for (int word = 0; word < 3 * kWordsInCell; ++word)
    rows[word / kWordsInCell][0] += written.emplace_back(fmt::format("w{}", word)) + ' ';
  std::istringstream lines(chunks(document({{table(rows)}}), "f"));
  for (std::string line; std::getline(lines, line);) {
    const std::string text = nlohmann::json::parse(line)["text"];
    ASSERT_LE(estimate_tokens(text), kChunkTokens);
    std::istringstream words(text);
    found.append_range(std::views::istream<std::string>(words));
  }
  EXPECT_TRUE(found == written);
}

TEST(Budget, LosesNoHeadButOneThatRecurs) {
  std::string address;
  for (int i = 0; i < 400; ++i) address += "Quay ";
  const Document doc = document({{heading("A"), paragraph("a"), running_head("Report")},
                                 {block(BlockKind::header, address), heading("B"), paragraph("b")}});
  for (const Format format : {Format::markdown, Format::text, Format::html, Format::chunks}) {
    const auto text_of = [&](std::span<const Piece> pieces) { return write(doc, pieces, {format}); };
    std::string all;
    for (const char* section : {"s1.1", "s2.2"})
      for_each_portion(select(doc, parse_anchor(section), format), {200, text_of},
                       [&](const Selection& portion) { all += text_of(portion); });
    EXPECT_EQ(std::ranges::count(all, 'Q'), 400);
    EXPECT_FALSE(all.contains("Report"));
  }
}

TEST(Chunks, OfAnExcerptKnowTheHeadingsAbove) {
  EXPECT_EQ(
      read(report(), "p1.4", Format::chunks),
      R"({"source":"","headings":["1. Aims","1.1 Scope"],"text":"b","blocks":[{"anchor":"p1.4","page":1,"box":null}]})"
      "\n");
}

}  // namespace
}  // namespace bifolio::query
