// Statements of account, invoices and forms.
#include <gtest/gtest.h>

#include "layout/test_typesetter.h"

namespace bifolio::layout {
namespace {

using Rows = std::vector<std::string>;

// Sets lines with "|" between their cells. The first cell starts at its stop, and so does any before
// `ragged`; the others end at theirs. An empty line is a blank row.
float set_rows(Typesetter& type, float baseline, const std::vector<float>& stops, const Rows& rows,
               int ragged = 1) {
  for (const std::string& row : rows) {
    for (const auto [column, part] : std::views::enumerate(std::views::split(row, '|'))) {
      const std::string_view cell(part);
      type.line(stops[column] - (column < ragged ? 0 : 5 * count_code_points(cell)), baseline, cell);
    }
    baseline += 14;
  }
  return baseline;
}

std::vector<Rows> tables_of(const Page& page) {
  std::vector<Rows> tables;
  for (const Block& block : page.blocks) {
    if (block.kind != BlockKind::table) continue;
    Rows& rows = tables.emplace_back(block.table.rows);
    for (const Cell& cell : block.table.cells) {
      std::string& row = rows[cell.row];
      row.append(cell.column - std::ranges::count(row, '|'), '|').append(cell.text.plain);
    }
  }
  return tables;
}

TEST(Receipts, HaveARowForEachItemWithThePricesUnderItsName) {
  Typesetter type;
  set_rows(type, 130, {50, 200, 260, 320},
           {"Item|Qty|Price|Total", "Coffee", "|1|2.20|2.20", "Tea", "|2|1.90|3.80", "Buns", "|4|0.50|2.00"});
  type.scan();
  EXPECT_EQ(tables_of(read_alone(type.page)),
            (std::vector<Rows>{
                {"Item|Qty|Price|Total", "Coffee|1|2.20|2.20", "Tea|2|1.90|3.80", "Buns|4|0.50|2.00"}}));
}

TEST(Statements, PartTwoRowsAtASectionLabelWhereNoRuleDoes) {
  Typesetter type;
  const Rows rows{"|2025|2024",    "Sales|900|800", "Costs|400|350", "Margin|500|450", "Expenses:",
                  "Wages|200|190", "Rent|60|55",    "Fuel|30|25",    "Surplus|210|180"};
  set_rows(type, 130, {50, 440, 540}, rows);
  for (const int line : {0, 1, 2, 3, 6, 7, 8, 9})
    type.page.rules.push_back(Box(45, 119 + 14 * line, 545, 120 + 14 * line));
  EXPECT_EQ(tables_of(read_alone(type.page)), std::vector<Rows>{rows});
}

TEST(Statements, TakeYearsOutsideTheirRulesAsLabels) {
  Typesetter type;
  const Rows rows{"|Price|Shares", "2022|9.97|9,700", "2023|17.19|25,900", "2024|15.79|31,626"};
  set_rows(type, 130, {50, 240, 340}, rows);
  type.page.rules = {{180, 119, 345, 120}, {180, 133, 345, 134}, {180, 176, 345, 177}};
  EXPECT_EQ(tables_of(read_alone(type.page)), std::vector<Rows>{rows});
}

TEST(Statements, AreOneTableOverBlankRowsAndSectionLabels) {
  Typesetter type;
  type.line(242, 100, "Harbour Trust: income", {.font = kBold});
  const float end =
      set_rows(type, 130, {50, 440, 540},
               {"|2025|2024", "Income:", "Moorings|1,200|1,100", "Ferries|860|910", "Pilots|(45)|12", "", "",
                "Costs:", "Dredging|700|650", "", "Surplus|1,315|1,372"});
  type.line(180, end + 20, "The notes are a part of these accounts.");
  EXPECT_EQ(tables_of(read_alone(type.page)),
            (std::vector<Rows>{{"|2025|2024", "Income:", "Moorings|1,200|1,100", "Ferries|860|910",
                                "Pilots|(45)|12", "Costs:", "Dredging|700|650", "Surplus|1,315|1,372"}}));
}

TEST(Statements, EndWhereOtherHeadingsBegin) {
  Typesetter type;
  const Rows first{"|2025|2024", "Moorings|1,200|1,100", "Ferries|860|910", "Pilots|45|12"},
      second{"|Boats|Riders", "North|4|1,200", "East|12|860", "South|7|95"};
  set_rows(type, set_rows(type, 130, {50, 440, 540}, first) + 28, {50, 440, 540}, second);
  EXPECT_EQ(tables_of(read_alone(type.page)), (std::vector{first, second}));
}

TEST(Statements, KeepSignsWithTheirAmounts) {
  Typesetter type;
  set_rows(type, 130, {50, 330, 440, 450},
           {"||2025", "Moorings|$|1,200", "Ferries||(860|)", "Pilots||45", "Margin||12.5|%"});
  const Rows rows = tables_of(read_alone(type.page)).at(0);
  EXPECT_EQ(rows, (Rows{"|2025", "Moorings|$ 1,200", "Ferries|(860)", "Pilots|45", "Margin|12.5%"}));
}

TEST(Statements, GiveATransactionOneRow) {
  Typesetter type;
  set_rows(type, 130, {50, 105, 440, 540},
           {"Date|Details|Out|Balance", "03.03.2025|Chandlery", "|Rope|14.00|505.00",
            "07.03.2025|Transfer|20.00|485.00", "|March", "09.03.2025|Fee|1.00|484.00"},
           2);
  EXPECT_EQ(tables_of(read_alone(type.page)).at(0),
            (Rows{"Date|Details|Out|Balance", "03.03.2025|Chandlery Rope|14.00|505.00",
                  "07.03.2025|Transfer March|20.00|485.00", "09.03.2025|Fee|1.00|484.00"}));
}

TEST(Invoices, HaveTheirTotalsApartFromTheTermsBesideThem) {
  Typesetter type;
  set_rows(type, 130, {50, 380, 540},
           {"Terms|Subtotal|431.33", "Please pay within a month of this date,|Delivery|15.00",
            "quoting the number above.|Tax|43.13", "|Total|489.46"},
           2);
  const Page page = read_alone(type.page);
  EXPECT_EQ(tables_of(page),
            (std::vector<Rows>{{"Subtotal|431.33", "Delivery|15.00", "Tax|43.13", "Total|489.46"}}));
  EXPECT_TRUE(std::ranges::contains(texts_of(page),
                                    "Please pay within a month of this date, quoting the number above."));
}

TEST(Forms, KeepValuesUnderTheirLabelsThoughTaggedAsAParagraph) {
  Typesetter type;
  for (const auto& [x, y, label, value] : {std::tuple{50, 100, "Berth", "B-17"},
                                           {300, 100, "Boat", "Tern"},
                                           {50, 135, "From", "May"},
                                           {300, 135, "Until", "October"}}) {
    type.line(x, y, label, {8});
    type.line(x, y + 12, value);
  }
  type.page.tags = {{"P"}};
  for (bifolio::Run& run : type.page.runs) run.tag = 0;
  EXPECT_EQ(tables_of(read_alone(type.page)),
            (std::vector<Rows>{{"Berth|Boat", "B-17|Tern", "From|Until", "May|October"}}));
}

TEST(Decoration, ThatRunsOffThePageMakesNoGrid) {
  Typesetter type;
  type.page.fills = {
      {{0, 0, 600, 120}, 0x203040}, {{400, 120, 600, 800}, 0xEEEE99}, {{0, 700, 400, 800}, 0xCCDDCC}};
  type.line(50, 80, "The new harbour", {20});
  type.paragraph(50, 380, 200, prose("One", 8));
  type.paragraph(420, 580, 200, prose("Two", 4));
  type.paragraph(50, 380, 730, prose("Three", 2));
  EXPECT_TRUE(tables_of(read_alone(type.page)).empty());
}

}  // namespace
}  // namespace bifolio::layout
