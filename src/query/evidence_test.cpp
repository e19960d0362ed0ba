// Search, verify and compare.
#include <random>

#include <gtest/gtest.h>

#include "model/error.h"
#include "query/align.h"
#include "query/change_report.h"
#include "query/search.h"
#include "query/verify.h"
#include "render/sample_documents.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

using namespace sample;
using Strings = std::vector<std::string>;

Block styled(std::string_view before, std::string_view text, const Style& style, std::string_view after) {
  Block made = paragraph(std::string(before));
  made.text.append(text, style);
  made.text.append(after);
  return made;
}

Block with_raised(std::string_view before, std::string_view raised, std::string_view after = "") {
  return styled(before, raised, {.superscript = true}, after);
}

Block with_struck(std::string_view before, std::string_view struck, std::string_view after) {
  return styled(before, struck, {.struck = true}, after);
}

Strings search(const Document& doc, std::string_view text) {
  const std::vector<Segment> segments = segments_of(doc);
  const std::vector<Clause> query = parse_query(text);
  const Ranking ranking = rank(std::array{scan(segments, TermIndex(segments), query)}, query);
  Strings found;
  for (const Hit& hit : ranking.hits)
    found.push_back(render::unstyled(quote_hit(segments, hit.passage, query, ranking.rarities).text));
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

TEST(Search, ShowsWhatIsStruckOrRaisedHoweverAHitIsCut) {
  std::string words;
  for (int i = 0; i < 70; ++i) words += "word ";
  const Document doc =
      document({{with_raised("Keys: 2", "128"), with_raised("Built in 2019", "1"),
                 with_struck("Pay ", "5,000", "6,000"), with_struck("Old: ", words + "heron " + words, "")}});
  EXPECT_EQ(search(doc, "keys"), Strings{"Keys: 2¹²⁸"});
  EXPECT_EQ(search(doc, "2¹²⁸"), Strings{"Keys: 2¹²⁸"});
  EXPECT_EQ(search(doc, "2128"), Strings{});
  EXPECT_EQ(search(doc, "2019"), Strings{"Built in 2019¹"});
  EXPECT_EQ(search(doc, "6,000"), Strings{"Pay ~~5,000~~6,000"});
  const std::string cut = search(doc, "heron").at(0);
  EXPECT_TRUE(cut.starts_with("…~~word") && cut.contains("~~heron") && cut.ends_with("word~~…")) << cut;
}

Finding check(const Document& doc, std::string_view quote) {
  const std::vector<Segment> segments = segments_of(doc);
  return find_quote(segments, Skeleton(segments), quote);
}

Block with_math(std::string_view tex) {
  Block made = paragraph("Hence ");
  made.text.append(tex, {.math = true});
  made.text.append(" holds, as a rule.");
  return made;
}

// Layout has taken a hyphen off the end of this line.
Block hyphenated(Block block, int line) {
  block.text.dropped_hyphens.push_back(block.lines[line].end);
  return block;
}

Document quotable() {
  return document(
      {{hyphenated(printed({"It’s “ﬁne” — a well-", "known long", "term plan, a ", "part of it."}), 1),
        paragraph("It fell to -5.25 degrees, with 1,500 MW non-compliant. We can't."),
        with_raised("As reported", "12", " the area grew."), with_raised("About 10", "3", " cells."),
        item("First step", 1, "1."), item("second step", 1, "2."),
        table({{"Tea", "2"}, {"Jam", "3"}, {"Egg", "4"}}), paragraph("The sentence runs"),
        block(BlockKind::footnote, "A note between.", 0, "12")},
       {block(BlockKind::header, "Annual Report"), paragraph("over the page."), heading("FINAL REMARKS"),
        with_math("\\alpha_{i} \\leq x^{2}"), item("Bulleted words"), paragraph("Index . . . . . . 12"),
        paragraph("東京都の人口は多い。")}});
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
  const std::vector<Citation> lines = citations_of(segments, check(doc, "longterm plan").exact.at(0).place);
  EXPECT_EQ(lines.at(0).box, (Box{10, 10, 90, 30}));
  const std::vector<Citation> pages = citations_of(segments, check(doc, "runs over").exact.at(0).place);
  EXPECT_EQ(pages.at(0).anchor + ' ' + pages.at(1).anchor, "p1.8 p2.2");

  const Finding near = check(doc, "It fell to -5.25 degrees, without 1,500 MW");
  ASSERT_EQ(near.differences.size(), 1);
  EXPECT_EQ(near.differences[0].quoted.plain + ' ' + near.differences[0].written.plain, "without with");
  EXPECT_TRUE(check(doc, "Penguins rarely visit the tropics in winter").nearest.empty());
}

TEST(Verify, FindsOnlyTheLiveWording) {
  const Document doc =
      document({{with_struck("The buyer shall", " not ", "pay"), with_struck("", "Ever.", ""),
                 with_struck("the sum of ", "5,000", "6,000 pounds.")}});
  const std::vector<Segment> segments = segments_of(doc);
  EXPECT_EQ(strikes_within(segments, check(doc, "shall pay the sum of 6,000").exact.at(0).place),
            (Strings{"not", "Ever.", "5,000"}));
  for (const char* quote : {"shall not pay", "shall ~~not~~ pay", "not", "Ever.", "sum of 5,000", "5,000"}) {
    const Finding finding = check(doc, quote);
    ASSERT_TRUE(finding.exact.empty() && !finding.nearest.empty()) << quote;
    EXPECT_EQ(strikes_within(segments, finding.nearest).size(), 1) << quote;
  }
  EXPECT_TRUE(check(doc, "~~buyer~~ shall").exact.empty());
}

TEST(Verify, FindsTheLiveWordingAmongManyLikePassages) {
  std::vector<Block> blocks(40, paragraph("They shall not pay; all pay."));
  blocks.push_back(with_struck("They shall ", "by no means ever ", "pay."));
  blocks.push_back(with_raised("They shall", "7", " all pay."));
  for (const char* quote : {"They shall pay", "They shall all pay"})
    EXPECT_EQ(check(document({blocks}), quote).exact.size(), 1) << quote;
}

TEST(Verify, KeepsRaisedAndLoweredDigitsApart) {
  const Document doc =
      document({{with_raised("Keys 2", "128"), with_raised("Dose 10", "-3", " g"),
                 styled("Base 101", "2", {.subscript = true}, ""), with_raised("Area 1024", "2"),
                 with_raised("Per mol", "-1"), with_raised("Cost 975", "3", " net"),
                 with_raised("Rate 12", "*", " net"), block(BlockKind::footnote, "Note.", 0, "3")}});
  for (const char* quote : {"2¹²⁸", "2^128", "2<sup>128</sup>", "10⁻³ g", "10^-3 g", "10<sup>-3</sup> g",
                            "101₂", "101<sub>2</sub>", "Cost 975 net", "Rate 12 net"})
    EXPECT_EQ(check(doc, quote).exact.size(), 1) << quote;
  for (const char* quote :
       {"2128", "Keys 2 128", "2₁₂₈", "2<sup>1</sup>28", "10-3 g", "Dose 10", "1012", "Area 1024", "Per mol"})
    EXPECT_TRUE(check(doc, quote).exact.empty()) << quote;
  EXPECT_EQ(check(doc, "2128").differences.at(0).written.plain, "2¹²⁸");
}

TEST(Verify, SaysWhenAHyphenIsAGuess) {
  Block cells = table({{"They recover", "co-op"}});
  cells.table.cells[0].text.dropped_hyphens = {7};
  const Document doc = document(
      {{hyphenated(printed({"I will re", "sign the well-", "known lease."}), 0), cells, paragraph("We re-")},
       {continuing(paragraph("form it."), Join::hyphen)}});
  const auto guess = [&](std::string_view quote) {
    const Finding finding = check(doc, quote);
    std::string words = finding.exact.empty() ? "not found" : "";
    for (const Match& match : finding.exact)
      for (const auto& [head, tail] : match.guesses) words += fmt::format("{}/{}", head, tail);
    return words;
  };
  for (const char* quote : {"will resign", "will re-sign"}) EXPECT_EQ(guess(quote), "re/sign");
  for (const char* quote : {"recover", "re-cover"}) EXPECT_EQ(guess(quote), "re/cover");
  for (const char* quote : {"We reform", "We re-form"}) EXPECT_EQ(guess(quote), "re/form");
  EXPECT_EQ(guess("wellknown"), "well/known");
  EXPECT_EQ(guess("the well-known lease"), "");
  for (const char* quote : {"coop", "rec-over", "res-ign"}) EXPECT_EQ(guess(quote), "not found");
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
      {{contents(1), contents(1), contents(1),
        hyphenated(printed({"It's a long", "term plan for the town."}), 0), note,
        block(BlockKind::page_number, "1")},
       {paragraph("The second paragraph is short and plain."), table({{"Tea", "two"}, {"Jam", "three"}})}});
  const Document b =
      document({{contents(1), contents(2), contents(2), paragraph("It’s a long-term plan for the town."),
                 paragraph("The second paragraph")},
                {block(BlockKind::page_number, "Page 2"), paragraph("is short and plain."),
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

Strings changes(const Block& a, const Block& b) { return changes(document({{a}}), document({{b}})); }

TEST(Compare, SeesWhatTheLettersDoNotShow) {
  const auto edit = [](const Block& a, const Block& b) {
    const Strings lines = changes(a, b);
    return lines.size() == 1 ? lines[0].substr(lines[0].find(": ") + 2)
                             : fmt::format("{} lines", lines.size());
  };
  EXPECT_EQ(edit(paragraph("Do not pay"), with_struck("Do ", "not", " pay")),
            "Do <del>not</del><ins>~~not~~</ins> pay");
  EXPECT_EQ(edit(paragraph("Keys 2128"), with_raised("Keys 2", "128")),
            "Keys <del>2128</del><ins>2¹²⁸</ins>");
  EXPECT_EQ(edit(paragraph("Keys 2¹²⁸, 4th"), with_raised("Keys 2", "128", ", 4th")), "0 lines");
  EXPECT_EQ(edit(paragraph("The 4th"), with_raised("The 4", "th")), "0 lines");
  EXPECT_EQ(edit(item("Agreed", 1, "☐"), item("Agreed", 1, "☒")), "<del>☐</del><ins>☒</ins> Agreed");
  EXPECT_EQ(edit(table({{"re-sign"}}), table({{"resign"}})), "<del>re-sign</del><ins>resign</ins>");

  const auto linked = [](const char* words, const char* link) {
    return styled("Pay at ", words, {.link = link}, "");
  };
  EXPECT_EQ(edit(linked("our site", "https://a.org"), linked("our site", "https://b.org")),
            "our site, a link to <del>https://a.org</del><ins>https://b.org</ins>");
  EXPECT_EQ(edit(linked("a.org", ""), linked("a.org", "https://a.org/")), "0 lines");

  const auto stored = [](double value) {
    Block made = table({{"0.00"}});
    made.table.cells[0].value = value;
    return made;
  };
  EXPECT_EQ(edit(stored(0.004), stored(0)), "0.00, stored as <del>0.004</del><ins>0</ins>");
  EXPECT_EQ(edit(stored(0.003), stored(0.001 + 0.002 + 1e-18)), "0 lines");

  Block by_ann = block(BlockKind::comment, "Approved."), by_bob = by_ann;
  by_ann.description = "Ann";
  by_bob.description = "Bob";
  EXPECT_EQ(edit(by_ann, by_bob), "<del>Ann</del><ins>Bob</ins>");
  EXPECT_EQ(edit(block(BlockKind::comment, "Approved."), paragraph("Approved.")), "Approved.");
}

TEST(Compare, NamesWhatOnlyOneFormatHolds) {
  Document text = document({{paragraph("See here")}});
  text.format = "txt";
  const Comparison comparison =
      compare(document({{styled("See ", "here", {.link = "https://a.org"}, "")}}), text);
  EXPECT_TRUE(comparison.changes.empty());
  EXPECT_EQ(comparison.left_out, std::vector<std::string_view>{"link targets"});
}

TEST(Compare, ReportsAHeadOnceAndNeverItsPageNumber) {
  const auto headed = [](int pages, std::string_view head) {
    std::vector<std::vector<Block>> blocks;
    for (int page = 1; page <= pages; ++page)
      blocks.push_back({running_head(fmt::format(fmt::runtime(head), page, pages)),
                        block(BlockKind::page_number, std::to_string(page))});
    return document(blocks);
  };
  for (const char* head : {"Report {}", "{} | Report", "Report, page {} of {}", "Report {}/{}", "Draft 2"})
    EXPECT_EQ(changes(headed(3, head), headed(5, head)), Strings{}) << head;
  for (const int pages : {1, 4})
    EXPECT_EQ(changes(headed(pages, "Draft 1"), headed(pages, "Draft 2")),
              Strings{"- changed p1.1 → p1.1: Draft <del>1</del><ins>2</ins>"});
  EXPECT_EQ(tally(compare(headed(1, "Issue 1/2027"), headed(1, "Issue 1/2028")).changes), "1 changed");
  EXPECT_EQ(tally(compare(headed(3, "See page 8"), headed(3, "See page 9")).changes), "1 changed");
  EXPECT_EQ(changes(headed(3, "Tariff | Page {} of {}"), headed(3, "Tariff")), Strings{});
  EXPECT_EQ(tally(compare(headed(4, "Account 4411, page {}"), headed(5, "Account 4477, page {}")).changes),
            "1 changed");
}

TEST(Compare, TextsSwappedBetweenSectionsAreChanges) {
  const Block a = heading("Pump A"), b = heading("Pump B"), c = heading("Pump C"),
              passed = paragraph("It passed the pressure test and may go into service."),
              failed = paragraph("A seal burst within minutes, so scrap the whole unit."),
              same = paragraph("Seen.");
  const auto counts = [](std::vector<Block> before, std::vector<Block> after) {
    return tally(compare(document({std::move(before)}), document({std::move(after)})).changes);
  };
  EXPECT_EQ(counts({a, passed, b, failed}, {a, failed, b, passed}), "2 changed");
  EXPECT_EQ(counts({a, passed, b, same}, {a, b, same, passed}), "1 moved");
  EXPECT_EQ(counts({a, passed, c, same, same, same, same, b, failed},
                   {b, failed, c, same, same, same, same, a, passed}),
            "4 moved");
  EXPECT_NE(counts({a, passed, b, failed}, {b, passed, a, failed}), "");
}

TEST(Compare, AParagraphMayFlowRoundAFigureOrATable) {
  const Block whole = paragraph("The tide rises twice a day and covers the causeway for hours."),
              head = paragraph("The tide rises twice a day"),
              tail = paragraph("and covers the causeway for hours."), next = paragraph("Walkers wait.");
  for (const Block& aside :
       {block(BlockKind::figure, "High Low"), block(BlockKind::caption, "Figure 1: Tides"),
        table({{"High", "Low"}, {"4", "1"}})})
    EXPECT_EQ(changes(document({{whole, aside, next}}), document({{head, aside}, {tail, next}})), Strings{});
  const Block caption = block(BlockKind::caption, "Figure 1: Tides");
  EXPECT_EQ(changes(document({{whole, caption, next}}), document({{whole, next, caption}})), Strings{});
}

TEST(Compare, StopsWhenAsked) {
  const Document doc = document({{paragraph("Text.")}});
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(compare(doc, doc, source.get_token()), Error);
}

TEST(Compare, AnUnreadPictureHidesNoEditBesideIt) {
  Document b = document({{paragraph("The buyer shall pay")}});
  b.pages[0].notices.push_back({Notice::Kind::unread, "A picture."});
  EXPECT_EQ(tally(compare(document({{paragraph("The buyer shall pay nothing")}}), b).changes), "1 changed");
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
