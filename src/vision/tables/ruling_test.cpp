#include "vision/tables/ruling.h"

#include <algorithm>
#include <ranges>

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

struct Scan {
  cv::Mat picture{300, 600, CV_8UC3, cv::Scalar::all(250)};
  PageContent content;

  void write(const std::string& text, int x, int baseline, double scale = 0.6) {
    const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, 2, nullptr);
    cv::putText(picture, text, {x, baseline}, cv::FONT_HERSHEY_SIMPLEX, scale, cv::Scalar::all(20), 2);
    const float em = 1.4F * size.height;
    content.runs.push_back(
        {text, Box(x, baseline - 0.8F * em, x + size.width, baseline + 0.2F * em), 1.0F * baseline, em});
  }
  void line(cv::Point from, cv::Point to, int grey = 90) {
    cv::line(picture, from, to, cv::Scalar::all(grey));
  }
  bool has_rule(const Box& expected) const {
    constexpr float kSlack = 8;
    return std::ranges::any_of(content.rules, [&](const Box& rule) {
      return rule.grown(kSlack, kSlack).contains(expected) && expected.grown(kSlack, kSlack).contains(rule);
    });
  }
};

TEST(Ruling, FindsAGridUnderAShadow) {
  Scan scan;
  for (const int y : {50, 90, 130}) scan.line({50, y}, {550, y});
  for (const int x : {50, 300, 550}) scan.line({x, 50}, {x, 130});
  scan.write("Ferry", 60, 78);
  scan.write("Tickets", 310, 118);
  for (int x = 0; x < scan.picture.cols; ++x) scan.picture.col(x) *= 1 - 0.5 * x / scan.picture.cols;
  add_ruling(scan.picture, scan.content);
  EXPECT_EQ(scan.content.rules.size(), 6);
  EXPECT_TRUE(scan.has_rule({50, 90, 550, 91}));
  EXPECT_TRUE(scan.has_rule({300, 50, 301, 130}));
  EXPECT_TRUE(scan.content.fills.empty());
}

TEST(Ruling, BordersEndTogether) {
  Scan scan;
  scan.write("Ferry", 60, 78);
  for (const int x : {50, 200, 550}) scan.line({x, 50}, {x, 200});
  scan.line({400, 38}, {400, 188});
  add_ruling(scan.picture, scan.content);
  EXPECT_TRUE(scan.has_rule({400, 50, 401, 200}));
}

TEST(Ruling, LettersAreNoRules) {
  Scan scan;
  scan.write("HILL TITLE", 40, 100, 2);
  for (const int y : {160, 180, 200}) scan.write("TTTTEEEE llll", 40, y);
  add_ruling(scan.picture, scan.content);
  EXPECT_TRUE(scan.content.rules.empty());
}

TEST(Ruling, FindsAShadedBand) {
  Scan scan;
  scan.picture(cv::Rect(50, 50, 500, 40)) = cv::Scalar(240, 220, 200);
  scan.write("Ferry", 70, 78);
  add_ruling(scan.picture, scan.content);
  ASSERT_EQ(scan.content.fills.size(), 1);
  EXPECT_EQ(scan.content.fills[0].color, 0xC8DCF0);
  EXPECT_GT(share_inside({50, 50, 550, 90}, scan.content.fills[0].box), 0.85F);
}

// OCR has read `text` in a box that a rule cuts in half.
std::vector<std::string> read_across_a_rule(const std::string& text) {
  Scan scan;
  scan.content.runs.push_back({text, {100, 62, 200, 82}, 78, 20});
  scan.line({150, 20}, {150, 200});
  add_ruling(scan.picture, scan.content);
  EXPECT_TRUE(scan.has_rule({150, 20, 151, 200}));
  return {std::from_range, std::views::transform(scan.content.runs, &bifolio::Run::text)};
}

TEST(Ruling, SplitsTwoCellsButNoWordOrAmount) {
  using Words = std::vector<std::string>;
  EXPECT_EQ(read_across_a_rule("1234|5678"), (Words{"1234", "5678"}));
  EXPECT_EQ(read_across_a_rule("boats40250"), (Words{"boats", "40250"}));
  EXPECT_EQ(read_across_a_rule("103.77"), Words{"103.77"});
  EXPECT_EQ(read_across_a_rule("harbour"), Words{"harbour"});
}

TEST(Ruling, JoinsLettersThatStandOneToABox) {
  Scan scan;
  for (const int y : {50, 86}) scan.line({100, y}, {250, y});
  for (int x = 100; x <= 250; x += 30) scan.line({x, 50}, {x, 86});
  for (const auto [i, letter] : std::views::enumerate(std::string("K7392")))
    scan.write({letter}, 109 + 30 * i, 75);
  add_ruling(scan.picture, scan.content);
  ASSERT_EQ(scan.content.runs.size(), 1);
  EXPECT_EQ(scan.content.runs[0].text, "K7392");
  EXPECT_TRUE(scan.content.rules.empty());
}

TEST(Ruling, TakesAPictureOfOnePixel) {
  PageContent content{.runs = {{"a", {0, 0, 40, 40}, 30, 40}}};
  add_ruling(cv::Mat(1, 1, CV_8UC3, cv::Scalar::all(0)), content);
  EXPECT_TRUE(content.rules.empty());
}

}  // namespace
}  // namespace bifolio::vision
