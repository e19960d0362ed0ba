// Search, verify and compare.
#include <random>

#include <gtest/gtest.h>

#include "model/error.h"
#include "query/align.h"
#include "query/change_report.h"
#include "query/search.h"
#include "query/verify.h"
#include "render/sample_documents.h"

namespace bifolio::query {
namespace {

using namespace sample;
using Strings = std::vector<std::string>;

Strings search(const Document& doc, std::string_view text) {
  const std::vector<Segment> segments = segments_of(doc);
  const std::vector<Clause> query = parse_query(text);
  const Ranking ranking = rank(std::array{scan(segments, TermIndex(segments), query)}, query);
  Strings found;
  for (const Hit& hit : ranking.hits)
    found.push_back(quote_hit(segments, hit.passage, query, ranking.rarities).text);
  return found;
}

TEST(Search, FoldsSpellingAndReadsUnspacedScripts) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Café Müller", "CAFE muller"}, {"ﬁnal ＡＢＣ", "abc"},
      {"by e-mail", "email"},         {"no cooperation", "co-operation"},
      {"SHA-256 sums", "sha256"},     {"two policies", "policy"},
      {"Straße", "strasse"},          {"cost 1,250.50", "1250.50"},
      {"東京都の人口は多い", "人口"}, {"서울에서 만나요", "서울"},
      {"ｶﾀｶﾅです", "カタカナ"}};
  std::vector<Block> blocks{paragraph("人の口 10-20")};
  for (const auto& [text, query] : cases) blocks.push_back(paragraph(text));
  const Document doc = document({blocks});
  for (const auto& [text, query] : cases) EXPECT_EQ(search(doc, query), Strings{text}) << query;
  EXPECT_EQ(search(doc, "1020"), Strings{});
  EXPECT_THROW(search(doc, "?!"), Error);
}

TEST(Search, RanksRareWordsFirstAndRequiresOnlyPhrases) {
  const Document doc = document({{paragraph("the red barn"), paragraph("a barn, red"), paragraph("red paint"),
                                  paragraph("owl in a barn"), paragraph("the end")}});
  EXPECT_EQ(search(doc, "the barn owl zebra").at(0), "owl in a barn");
  EXPECT_EQ(search(doc, "\"red barn\" paint"), Strings{"the red barn"});
  EXPECT_EQ(search(doc, "the zebra"), Strings{});
}

TEST(Search, QuotesASentenceOrARowWithItsHeader) {
  std::string filler;
  for (int i = 0; i < 40; ++i)
    filler +=
        "Nothing much happens in this rather long sentence, which only goes on and on for a good many words "
        "without any purpose but to take up room on the page until its end. ";
  const std::string sentence =
      "The heron stood in the shallows for most of the afternoon, quite still, while the boats went by and "
      "the children threw bread to the ducks from the old stone bridge.";
  const Document doc = document({{paragraph(filler + sentence + ' ' + filler),
                                  table({{"Town", "Rain"}, {"Leeds", "61"}, {"York", "54"}})}});
  EXPECT_EQ(search(doc, "heron"), Strings{sentence});
  EXPECT_EQ(search(doc, "rain in York").at(0), "Town: York | Rain: 54");
}

Finding check(const Document& doc, std::string_view quote) {
  const std::vector<Segment> segments = segments_of(doc);
  return find_quote(segments, Skeleton(segments), quote);
}

Block with_raised(std::string_view before, std::string_view raised, std::string_view after) {
  Block made = paragraph(std::string(before));
  made.text.append(raised, {.superscript = true});
  made.text.append(after);
  return made;
}

Block with_math(std::string_view tex) {
  Block made = paragraph("Hence ");
  made.text.append(tex, {.math = true});
  made.text.append(" holds, as a rule.");
  return made;
}

Document quotable() {
  return document({{printed({"It’s “ﬁne” — a well-", "known long", "term plan, a ", "part of it."}),
                    paragraph("It fell to -5.25 degrees, with 1,500 MW non-compliant. We can't."),
                    with_raised("As reported", "12", " the area grew."),
                    with_raised("About 10", "3", " cells."), item("First step", 1, "1."),
                    item("second step", 1, "2."), table({{"Tea", "2"}, {"Jam", "3"}, {"Egg", "4"}}),
                    paragraph("The sentence runs"), block(BlockKind::footnote, "A note between.", 0, "12")},
                   {block(BlockKind::header, "Annual Report"), paragraph("over the page."),
                    heading("FINAL REMARKS"), with_math("\\alpha_{i} \\leq x^{2}"), item("Bulleted words"),
                    paragraph("Index . . . . . . 12"), paragraph("東京都の人口は多い。")}});
}

TEST(Verify, AllowsWhatAnHonestCopyHas) {
  for (const char* quote : {"It's \"fine\" -- a well-known long-term plan",
                            "wellknown longterm",
                            "long- term plan,\na part",
                            "“it fell to −5.25 degrees”",
                            "As reported the area grew.",
                            "As reported12 the area",
                            "**As** reported<sup>12</sup> the",
                            "About 10³ cells",
                            "About 10^3 cells",
                            "First step second step",
                            "1. First step 2. second step",
                            "| Jam | 3 |",
                            "The sentence runs over the page.",
                            "runs <!-- p2 --> over",
                            "Final remarks",
                            "Index 12",
                            "Index......12",
                            "2 second step",
                            "Hence $\\alpha_{i} \\leq x^{2}$ holds",
                            "αi ≤ x² holds.",
                            "◼ Bulleted words",
                            "Annual Report",
                            "都の 人口"})
    EXPECT_EQ(check(quotable(), quote).exact.size(), 1) << quote;
}

TEST(Verify, RefusesAnyChangeOfWordDigitOrSign) {
  for (const char* quote : {"It fell to 5.25 degrees",
                            "5.25 degrees",
                            "25 degrees",
                            "fell to -5",
                            "fell to -5.",
                            "fell to -52.5",
                            "fell to -525",
                            "fell to +5.25",
                            "-5. 25",
                            "with 1.500 MW",
                            "with 1",
                            "500 MW",
                            "1,500 mW",
                            "without 1,500",
                            "compliant.",
                            "We can",
                            "MW noncompliant",
                            "plan, apart of it",
                            "About 103 cells",
                            "About 10 cells",
                            "About 10",
                            "As reported13 the",
                            "Tea 2 Egg 4",
                            "3. second step",
                            "ell to",
                            "Hence αi ≥ x²",
                            "Hence αi ≤ x holds",
                            "αi ≤ x³",
                            "It fell.",
                            "- It fell to 5.25"})
    EXPECT_TRUE(check(quotable(), quote).exact.empty()) << quote;
}

TEST(Verify, CitesLinesAndNamesTheDifference) {
  const Document doc = quotable();
  const std::vector<Segment> segments = segments_of(doc);
  const std::vector<Citation> lines = citations_of(segments, check(doc, "longterm plan").exact.at(0));
  EXPECT_EQ(lines.at(0).box, (Box{10, 10, 90, 30}));
  const std::vector<Citation> pages = citations_of(segments, check(doc, "runs over").exact.at(0));
  EXPECT_EQ(pages.at(0).anchor + ' ' + pages.at(1).anchor, "p1.8 p2.2");

  const Finding near = check(doc, "It fell to -5.25 degrees, without 1,500 MW");
  ASSERT_EQ(near.differences.size(), 1);
  EXPECT_EQ(near.differences[0].quoted + ' ' + near.differences[0].written, "without with");
  EXPECT_TRUE(check(doc, "Penguins rarely visit the tropics in winter").nearest.empty());
}

std::size_t common_length(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (const std::uint64_t x : a)
    for (std::size_t j = 0, diagonal = 0; j < b.size(); ++j)
      diagonal = std::exchange(row[j + 1], x == b[j] ? diagonal + 1 : std::max(row[j], row[j + 1]));
  return row.back();
}

TEST(Align, AgreesOnlyOnEqualsAndIsShortestWhenSmall) {
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const bool is_small = seed % 30 != 0;
    const int alphabet = seed % 60 == 0 ? 500 : 4;
    std::vector<std::uint64_t> a(random() % (is_small ? 40 : 3000)), b(random() % (is_small ? 40 : 3000));
    for (auto* keys : {&a, &b}) std::ranges::generate(*keys, [&] { return random() % alphabet; });
    std::size_t same = 0;
    for (const auto& [x, y] : agreements(differences(a, b), a.size(), b.size())) {
      ASSERT_TRUE(std::ranges::equal(std::span(a).subspan(x.begin, x.size()),
                                     std::span(b).subspan(y.begin, y.size())))
          << seed;
      same += x.size();
    }
    ASSERT_TRUE(!is_small || same == common_length(a, b)) << seed;
  }
}

// The report's lines after the summary.
Strings changes(const Document& a, const Document& b) {
  Strings lines;
  for (const ReportLine& line : change_report(compare(a, b).changes, 1000))
    if (!line.heading.contains("Summary")) lines.push_back(line.text);
  return lines;
}

TEST(Compare, ReflowIsNoChange) {
  const Block note = block(BlockKind::footnote, "A note on the plan.", 0, "1");
  const auto contents = [](int page) {
    return paragraph(fmt::format("Part {} {}", std::string(9 - page, '.'), page));
  };
  const Document a = document(
      {{contents(1), contents(1), contents(1), printed({"It's a long", "term plan for the town."}), note,
        block(BlockKind::page_number, "1")},
       {paragraph("The second paragraph is short and plain."), table({{"Tea", "two"}, {"Jam", "three"}})}});
  const Document b =
      document({{contents(1), contents(2), contents(2), paragraph("It’s a long-term plan for the town."),
                 paragraph("The second paragraph")},
                {block(BlockKind::header, "Draft 2"), paragraph("is short and plain."),
                 paragraph("Tea two Jam three"), note}});
  EXPECT_EQ(changes(a, b), Strings{});
}

TEST(Compare, ReportsEditsMovesAndCells) {
  const Block wanderer = paragraph("This paragraph will be found in another place next time."),
              anchor = paragraph("Steady text.");
  const Document a = document(
      {{wanderer, anchor, heading("Terms"), paragraph("Pay 30 pounds with notice."), anchor,
        paragraph("Gone for good."), table({{"Item", "Old", "New"}, {"Tea", "2", "3"}, {"Jam", "x", ""}})}});
  const Document b = document(
      {{anchor, heading("Terms"), paragraph("Pay -30 pounds with notice."), anchor},
       {table({{"Item", "Old", "New"}, {"Tea", "2", "4"}, {"Egg", "1", "1"}, {"Jam", "", "x"}}), wanderer}});
  EXPECT_EQ(
      changes(a, b),
      (Strings{"- changed p1.4 → p1.3: Pay <ins>-</ins>30 pounds with notice.",
               "- removed p1.6: Gone for good.",
               "- changed p1.7 row 2 column 3 → p2.1 row 2 column 3 (Tea / New): <del>3</del><ins>4</ins>",
               "- added p2.1 row 3: Egg | 1 | 1",
               "- changed p1.7 row 3 column 2 → p2.1 row 4 column 2 (Jam / Old): <del>x</del>",
               "- changed p1.7 row 3 column 3 → p2.1 row 4 column 3 (Jam / New): <ins>x</ins>",
               "- moved p1.1 → p2.2: This paragraph will be found in another place next time."}));
}

TEST(Compare, AnUnreadPageIsNoDeletion) {
  const Document a = document({{paragraph("A sentence that runs on and on and")},
                               {continuing(paragraph("ends here.")), paragraph("Middle.")},
                               {paragraph("Last.")}});
  Document b = a;
  b.pages[1].blocks.clear();
  EXPECT_EQ(tally(compare(a, b).changes), "1 removed, 1 changed");
  b.pages[1].notices.push_back({Notice::Kind::failed, "Damaged."});
  EXPECT_EQ(tally(compare(a, b).changes), "1 not compared");
  EXPECT_EQ(tally(compare(b, a).changes), "1 not compared");
  EXPECT_EQ(compare(a, b).unread_after, std::vector{2});
}

}  // namespace
}  // namespace bifolio::query
