#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "render/csv.h"
#include "render/html.h"
#include "render/html_text.h"
#include "render/json.h"
#include "render/markdown.h"
#include "render/markdown_text.h"
#include "render/plain.h"
#include "render/remarks.h"
#include "render/sample_documents.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

using namespace sample;

std::string escaped(const std::string& text) {
  std::string out;
  append_markdown(out, {text});
  return out;
}

std::string styled(std::string_view before, std::string_view text, const Style& style,
                   std::string_view after) {
  Text whole;
  whole.append(before);
  whole.append(text, style);
  whole.append(after);
  std::string out;
  append_markdown(out, whole);
  return out;
}

TEST(Markdown, JoinsAParagraphOverAPageAndCitesTheFootnoteBetweenOnItsOwn) {
  const Document doc = document(
      {{paragraph("The yearly mainte-"), block(BlockKind::footnote, "A note.", 0, "1"),
        block(BlockKind::page_number, "1")},
       {running_head("Report"), continuing(paragraph("nance was paid."), Join::hyphen), paragraph("Next.")}});
  EXPECT_EQ(markdown(doc),
            "<!-- p1 -->\n\nThe yearly maintenance <!-- p2 --> was paid.\n\n"
            "<!-- p1 -->\n\n<sup>1</sup> A note.\n\n<!-- p2 -->\n\nNext.\n");
  EXPECT_EQ(plain_text(doc), "The yearly maintenance was paid.\n\n1 A note.\n\nNext.\n");
}

TEST(Furniture, ThatDoesNotRecurIsKeptAndBreaksNothing) {
  const Block foot = block(BlockKind::footer, "Vol. 3 -->"), head = block(BlockKind::header, "Ann Lee");
  const Document text = document({{paragraph("It runs"), foot}, {head, continuing(paragraph("on."))}});
  const std::string remarks = "<!-- footer p1.2: Vol. 3 --&gt; -->\n<!-- header p2.1: Ann Lee -->\n";
  EXPECT_EQ(markdown(text), "<!-- p1 -->\n\nIt runs <!-- p2 --> on.\n\n" + remarks);
  EXPECT_TRUE(html(text).contains("on.</p>\n" + remarks));
  EXPECT_EQ(plain_text(text), "It runs on.\n\nVol. 3 -->\n\nAnn Lee\n");
  EXPECT_EQ(bare_markdown(text), plain_text(text));
  EXPECT_TRUE(json(text, "").contains(R"("recurs":false,"text":"Ann Lee")"));

  EXPECT_EQ(markdown(document({{item("one"), foot}, {head, item("deep", 2)}})),
            "<!-- p1 -->\n\n- one\n  <!-- footer p1.2: Vol. 3 --&gt; -->\n  <!-- p2 -->\n"
            "  <!-- header p2.1: Ann Lee -->\n  - deep\n");
  const Document rows = document({{table({{"A"}}), foot}, {head, continuing(table({{"1"}}, 0), Join::rows)}});
  EXPECT_TRUE(markdown(rows).ends_with("| A |\n|---|\n| <!-- p2 --> 1 |\n\n" + remarks));
}

TEST(Figures, KeepTheirWordsAndDoubtsWhereThereAreNoComments) {
  Block figure = block(BlockKind::figure, "North Pier"), chart = table({{"May", "4"}});
  figure.description = "A map";
  chart.kind = BlockKind::chart;
  chart.origin = Origin::estimated;
  const Document doc = document({{figure, block(BlockKind::figure, ""), chart}});
  EXPECT_EQ(plain_text(doc), "A map\nNorth Pier\n\nMay\t4\n");
  EXPECT_TRUE(bare_markdown(doc).starts_with("A map  \nNorth Pier\n\n| May"));
  EXPECT_EQ(notices_of(doc).at(0).message, "The values of chart p1.3 are estimates.");
}

TEST(Markdown, JoinsNothingAcrossAMissingPage) {
  Document doc = document({{paragraph("One")}, {}, {continuing(paragraph("three"))}});
  doc.pages.erase(doc.pages.begin() + 1);
  EXPECT_EQ(bare_markdown(doc), "One\n\nthree\n");
}

TEST(Markdown, DropsARepeatedHeaderOnlyWhenItIsTheSame) {
  const auto over_page = [](const std::string& title) {
    return markdown(document({{table({{"Item", "Cost"}, {"Tea", "2"}})},
                              {continuing(table({{"Item", title}, {"Jam", "3"}}), Join::rows)}}));
  };
  const std::string start = "<!-- p1 -->\n<!-- table t1.1 -->\n\n| Item | Cost |\n|---|---|\n| Tea | 2 |\n";
  EXPECT_EQ(over_page("Cost"), start + "| <!-- p2 --> Jam | 3 |\n");
  EXPECT_EQ(over_page("Price"), start + "| <!-- p2 --> Item | Price |\n| Jam | 3 |\n");
}

TEST(Markdown, WritesSpansAsHtmlAndFillsAbsentCells) {
  Table spanned = table({{"A", "B", ""}, {"", "", "<c>"}}).table;
  spanned.cells[0].row_span = 2;
  EXPECT_EQ(bare_markdown(spanned),
            "<table>\n<tr><th "
            "rowspan=\"2\">A</th><th>B</th><th></th></tr>\n<tr><td></td><td>&lt;c&gt;</td></tr>\n</table>");
  EXPECT_EQ(bare_markdown(unmerged(spanned)), "| A | B | |\n|---|---|---|\n| A | | \\<c> |");
}

TEST(Markdown, SkipsTheBlankRowsOfASheet) {
  Block sheet = table({{"A"}, {""}, {""}, {"1"}});
  sheet.table.sheet_row = sheet.table.sheet_column = 2;
  Document doc = document({{sheet}});
  doc.pages[0].label = "Costs";
  doc.paging = Paging::sheets;
  EXPECT_EQ(markdown(doc),
            "<!-- p1 -->\n<!-- sheet Costs -->\n<!-- table Costs!B2:B5 -->\n\n| A |\n|---|\n| 1 |\n");
}

TEST(Markdown, KeepsAListWholeOverAPage) {
  const Document doc = document(
      {{item("one", 1, "10."), item("deep", 3, "(a)")}, {item("ticked", 3, "☒"), item("two", 1, "11.")}});
  EXPECT_EQ(markdown(doc),
            "<!-- p1 -->\n\n10. one\n    - (a) deep\n      <!-- p2 -->\n    - ☒ ticked\n11. two\n");
}

TEST(Markdown, EndsAListBeforeTheMarkerOfAPageThatDoesNotCarryItOn) {
  EXPECT_EQ(markdown(document({{item("one")}, {paragraph("two")}})),
            "<!-- p1 -->\n\n- one\n\n<!-- p2 -->\n\ntwo\n");
}

TEST(Markdown, EscapesOnlyWhatCouldBeSyntax) {
  for (const char* harmless :
       {"See [12] and a_b, 2 * 3 < 7, R&D, $5, C# or -> x <- y.", "1.5 metres", "-5 degrees", "C:\\Users"})
    EXPECT_EQ(escaped(harmless), harmless);
  EXPECT_EQ(escaped("# a\n1. b\n- c\n    > d"), "\\# a  \n1\\. b  \n\\- c  \n\\> d");
  EXPECT_EQ(escaped("[a](b) *c* <i> &amp; <!-- p9 -->"), "[a]\\(b) \\*c\\* \\<i> \\&amp; &lt;!-- p9 -->");
  EXPECT_EQ(escaped("[1]: x"), "\\[1]: x");
}

TEST(Markdown, UsesTagsWhereDelimitersWouldFail) {
  EXPECT_EQ(styled("a", " b ", {.bold = true}, "c"), "a **b** c");
  EXPECT_EQ(styled("", "Note:", {.bold = true}, "x"), "<b>Note:</b>x");
  EXPECT_EQ(styled("Go!", "here", {.link = "https://example.org/a b"}, ""),
            "Go\\![here](https://example.org/a%20b)");
  EXPECT_EQ(styled("", "here", {.link = " JavaScript:alert(1)"}, ""), "here");
  EXPECT_EQ(styled("", "a<b", {.math = true}, ""), "$a< b$");
}

TEST(Markdown, FencesCodeAndNumbersFormulas) {
  Block formula = block(BlockKind::formula, "");
  formula.text.append("e = mc^2", {.math = true});
  formula.description = "(3)";
  EXPECT_EQ(bare_markdown(document(
                {{block(BlockKind::code, "a\n```\n  b"), block(BlockKind::code, "<!-- p7 -->"), formula}})),
            "````\na\n```\n  b\n````\n\n<pre>&lt;!-- p7 --&gt;</pre>\n\n$$e = mc^2 \\tag{3}$$\n");
}

TEST(Markdown, KeepsItsOwnWordsInCommentsThatNothingCanEnd) {
  Block figure = block(BlockKind::figure, "x --> <!-- p9");
  figure.description = "A map";
  Document doc = document({{figure}});
  doc.pages[0].notices.push_back({Notice::Kind::unread, "Use --ocr."});
  EXPECT_EQ(markdown(doc),
            "<!-- p1 -->\n<!-- unread (p1): Use --ocr. -->\n<!-- figure p1.1: A map; labels: x --&gt; "
            "&lt;!-- p9 -->\n");
}

TEST(Notices, OfPagesInARowAreOne) {
  Document doc = document({{}, {}, {}, {}});
  for (const int page : {0, 1, 3}) doc.pages[page].notices.push_back({Notice::Kind::unread, "A scan."});
  EXPECT_EQ(notices_of(doc), (std::vector<Notice>{{Notice::Kind::unread, "p1-2: A scan."},
                                                  {Notice::Kind::unread, "p4: A scan."}}));
}

TEST(Csv, DisarmsFormulasAndKeepsNumbers) {
  for (const char* kept : {"-5", "+3.5%", "-1e-5", "-", "-$4", "a=b"}) EXPECT_EQ(csv_field(kept), kept);
  for (const std::string formula : {"=1+1", "@SUM(A1)", "-2+3", "+A1", "-E1", "＝1", "\u00A0=1"})
    EXPECT_EQ(csv_field(formula), "'" + formula);
  EXPECT_EQ(csv_field("\t=1"), "'=1");
  EXPECT_EQ(csv_field("−1,200"), "\"-1,200\"");
  EXPECT_EQ(csv_field("a;=1 \"b\""), "\"a;=1 \"\"b\"\"\"");
  EXPECT_EQ(csv(document({{table({{"a", "b", ""}, {"", "", "c"}}), paragraph("x"), table({{"d"}, {""}})}})),
            "a,b,\n,,c\n\nd\n\"\"\n");
}

TEST(PlainText, KeepsARaisedDigitApartFromItsNumber) {
  Block power = paragraph("2"), cells = table({{"97"}});
  power.text.append("-64", {.superscript = true});
  cells.table.cells[0].text.append("1", {.superscript = true});
  EXPECT_EQ(plain_text(document({{power, cells}})), "2⁻⁶⁴\n\n97¹\n");
  EXPECT_EQ(csv(document({{cells}})), "97¹\n");
}

TEST(Unstyled, SpellsOutStrikesAndScripts) {
  Text text{"H"};
  text.append("2", {.subscript = true});
  text.append("O, 2");
  text.append("n+1", {.superscript = true});
  text.append(", 4");
  text.append("th", {.superscript = true});
  text.append(" not ", {.struck = true});
  text.append("so", {.bold = true, .struck = true});
  EXPECT_EQ(unstyled(text), "H₂O, 2ⁿ⁺¹, 4th ~~not so~~");
  EXPECT_EQ(inert(text), unstyled(text));

  for (const BlockKind kind : {BlockKind::code, BlockKind::figure, BlockKind::header}) {
    const Document doc = document({{{.kind = kind, .text = text}}});
    for (const std::string& output : {markdown(doc), html(doc), plain_text(doc)})
      EXPECT_TRUE(output.contains(unstyled(text))) << output;
  }
}

TEST(Html, EscapesTextAndNestsLists) {
  Document doc = document({{heading("<script>"), item("a"), item("b", 2), paragraph("c")}});
  doc.title = "</title>";
  const std::string page = html(doc);
  EXPECT_EQ(page.substr(page.find("<title>")),
            "<title>&lt;/title&gt;</title>\n<!-- p1 -->\n<h1 id=\"p1.1\">&lt;script&gt;</h1>\n<ul>\n<li "
            "id=\"p1.2\">a<ul>\n"
            "<li id=\"p1.3\">b</li></ul>\n</li></ul>\n<p id=\"p1.4\">c</p>\n");
}

TEST(Json, NestsSectionsAndCitesEveryNode) {
  Block text = paragraph("é ");
  text.text.append("\"bold\"", {.bold = true});
  text.box = {1.26F, 2, std::numeric_limits<float>::quiet_NaN(), 4};
  const auto tree = nlohmann::json::parse(
      json(document({{heading("A"), heading("B", 2), text}, {continuing(paragraph("on")), heading("C")}}),
           "f.pdf"));
  ASSERT_EQ(tree["children"].size(), 2);
  const auto& inner = tree["children"][0]["children"][1];
  EXPECT_EQ(inner["id"], "s1.2");
  EXPECT_EQ(
      inner["children"][1],
      nlohmann::json::parse(R"({"id":"p1.3","type":"paragraph","page":1,"box":[1.3,2,0,4],"confidence":1,
      "origin":"text_layer","text":"é \"bold\"","spans":[{"begin":2,"end":8,"bold":true}]})"));
  EXPECT_EQ(inner["children"][2]["continues"], "p1.3");
}

}  // namespace
}  // namespace bifolio::render
