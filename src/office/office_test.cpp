#include <filesystem>

#include <gtest/gtest.h>

#include "office/clean.h"
#include "office/counter.h"
#include "office/legacy/rtf.h"
#include "office/legacy/sandbox.h"
#include "office/running_heads.h"
#include "office/sheet/number_format.h"

namespace bifolio::office {
namespace {

struct Shown {
  std::string_view code;
  double value;
  std::string_view text;
};

void expect_shown(std::initializer_list<Shown> cases) {
  for (const auto& [code, value, text] : cases) EXPECT_EQ(NumberFormat(code).show(value), text) << code;
}

TEST(NumberFormat, ShowsGeneralNumbersWithoutNoise) {
  expect_shown({{"General", 0, "0"},
                {"General", -1200, "-1200"},
                {"General", 0.1 + 0.2, "0.3"},
                {"General", 0.00012, "0.00012"},
                {"General", 123456789012345, "123456789012345"},
                {"General", 1.5e20, "1.5E+20"},
                {"General", 2e-12, "2E-12"},
                {"General\" kg\"", 2.5, "2.5 kg"},
                {"@", 12, "12"}});
}

TEST(NumberFormat, RoundsOnDecimalDigits) {
  expect_shown({{"0.00", 1.005, "1.01"},
                {"0", 2.5, "3"},
                {"0", 0.5, "1"},
                {"0", 0.04, "0"},
                {"0.0", 99.96, "100.0"},
                {"0.00", -0.001, "0.00"},
                {"0%", 0.145, "15%"},
                {"0.0%", 0.475, "47.5%"}});
}

TEST(NumberFormat, FillsPlaceholders) {
  expect_shown({{"#,##0.00", 1234567.891, "1,234,567.89"},
                {"#.##", 0.5, ".5"},
                {"00000", 501, "00501"},
                {".00", 12.5, "12.50"},
                {"0.0 kg", 2, "2.0 kg"},
                {"0 EUR", 2, "2 EUR"},
                {"0.0,,\"M\"", 1260000, "1.3M"},
                {"(000) 000-0000", 5551234567, "(555) 123-4567"},
                {"[$€-407] #,##0", -1500, "-€ 1,500"},
                {"0.00E+00", 12345, "1.23E+04"},
                {"0.0E+0", 0.0999, "1.0E-1"},
                {"##0.0E+0", 12345, "12.3E+3"},
                {"# ?/?", 2.75, "2 3/4"},
                {"# ?/?", 3, "3"},
                {"?/8", 1.5, "12/8"}});
}

TEST(NumberFormat, ChoosesASection) {
  constexpr std::string_view kAccounting = R"(_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_))";
  expect_shown({{kAccounting, 1234.5, "$1,234.50"},
                {kAccounting, -3, "$(3.00)"},
                {kAccounting, 0, "$-"},
                {"0;[Red]-0", -4, "-4"},
                {"0;@", -4, "-4"},
                {";;;", 4, ""},
                {"[>=1000]0,\"k\";0", 2400, "2k"},
                {"[>=1000]0,\"k\";0", -24, "-24"}});
  EXPECT_EQ(NumberFormat("0;0;0;\"No. \"@").show(std::string("x")), "No. x");
  EXPECT_EQ(NumberFormat("0.00").show(std::string("x")), "x");
}

TEST(NumberFormat, WritesASignThatOnlyAColourShows) {
  expect_shown({{"#,##0.00;[Red]#,##0.00", -1200, "-1,200.00"},
                {"$0_);[Color10]$0_)", -4, "-$4"},
                {"[Blue]+0;0", -4, "-4"},
                {"[Red][<0]General;General", -4, "-4"},
                {"[h]:mm;[Red][h]:mm", -1.5, "-36:00"},
                {"0;[Red](0)", -4, "(4)"},
                {R"(0" CR";[Red]0" DR")", -4, "4 DR"},
                {"0;[Red]", -4, ""},
                {"0;0", -4, "4"}});
}

TEST(NumberFormat, KnowsTheFormatsOfOtherEditions) {
  expect_shown({{built_in_format(34), 0.5625, "13:30"},
                {built_in_format(56), 0.5625, "13:30:00"},
                {built_in_format(56), 45496, "2024-07-23"},
                {built_in_format(67), 0.25, "25%"},
                {built_in_format(71), 45496, "2024-07-23"},
                {built_in_format(81), 45496, "2024-07-23"}});
}

TEST(NumberFormat, ShowsDatesAndTimes) {
  expect_shown({{"yyyy-mm-dd", 45351, "2024-02-29"},
                {"d/m/bbbb", 45351, "29/2/2567"},
                {"m/d/yyyy", 0, "1/0/1900"},
                {"m/d(aaa)", 45351, "2/29(Thu)"},
                {"dddd, mmmm d, yy", 45351, "Thursday, February 29, 24"},
                {"dd.mm.yyyy", 1, "01.01.1900"},
                {"d/m/yyyy", 60, "29/2/1900"},
                {"d/m/yyyy", 61, "1/3/1900"},
                {"h:mm AM/PM", 0.5, "12:00 PM"},
                {"m/d hh:mm:ss", 45351.9999999, "3/1 00:00:00"},
                {"mm:ss.0", 61.26 / 86400, "01:01.3"},
                {"[h]:mm", 1.5, "36:00"},
                {"yyyy\"年\"m\"月\"", 45351, "2024年2月"},
                {"yyyy", -5, "-5"},
                {"yyyy", 1e300, "1E+300"}});
  EXPECT_EQ(NumberFormat("yyyy-mm-dd").show(0, Epoch::year_1904), "1904-01-01");
}

TEST(Counter, SpellsWordsFormats) {
  EXPECT_EQ(show_counter(28, "lowerLetter"), "bb");
  EXPECT_EQ(show_counter(1994, "upperRoman"), "MCMXCIV");
  EXPECT_EQ(show_counter(112, "ordinal"), "112th");
  EXPECT_EQ(show_counter(42, "ordinalText"), "Forty-second");
  EXPECT_EQ(show_counter(12, "chineseCounting"), "十二");
  EXPECT_EQ(show_counter(105, "chineseCountingThousand"), "一百零五");
  EXPECT_EQ(show_counter(105, "japaneseCounting"), "百五");
  EXPECT_EQ(show_counter(0, "lowerRoman"), "0");
}

TEST(Clean, GivesValidComposedText) {
  EXPECT_EQ(clean("e\u0301\r\nsoft\u00ADly\r\x01\xFF"), "é\nsoftly\n\uFFFD");
  EXPECT_EQ(clean("\x1B[1;32mok\x1B[0m\x1B["), "ok");
}

TEST(RunningHeads, LoseOnlyTheirPageNumbers) {
  const auto wording = [](std::string_view head) {
    Text text;
    for (const char c : head) text.append(c == '#' ? kPageNumber : std::string_view(&c, 1));
    return without_page_numbers(text).plain;
  };
  for (const char* head : {"#", "- # -", "Seite # von #", "(#/#)", "第#页，共 # 页"})
    EXPECT_EQ(wording(head), "") << head;
  EXPECT_EQ(wording("Result: FAILED | Page # of #"), "Result: FAILED");
  EXPECT_EQ(wording("Homepage #\nRev. 3"), "Homepage\nRev. 3");
  EXPECT_EQ(wording("Acme # Draft #"), "Acme Draft");
  EXPECT_EQ(wording("#\n-5 °C"), "-5 °C");
}

TEST(Rtf, CountsOnlyRealBraces) {
  EXPECT_EQ(checked_rtf(R"({\rtf1 \{ {\bin2 {{}})"), R"({\rtf1 \{ {\bin2 {{}})");
  EXPECT_EQ(checked_rtf(R"({\rtf1{\pict\bin ffd8}})"), R"({\rtf1{\pict ffd8}})");
  EXPECT_ANY_THROW(checked_rtf(R"({\rtf1 {\b cut)"));
}

TEST(Sandbox, EndsAProgramAtItsDeadline) {
  std::filesystem::path folder;
  {
    Sandbox sandbox;
    folder = sandbox.folder();
    // The sandbox waits for the program, so this test would hang if it were left running.
    EXPECT_FALSE(sandbox.run({"sleep", "100000"}, {}, std::chrono::milliseconds(20)));
  }
  EXPECT_FALSE(std::filesystem::exists(folder));
}

}  // namespace
}  // namespace bifolio::office
