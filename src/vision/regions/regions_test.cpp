#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "vision/regions/pictures.h"
#include "vision/regions/seal_finder.h"

namespace bifolio::vision {
namespace {

constexpr float kEm = 20;
const cv::Scalar kRed(70, 70, 225), kBlack(0, 0, 0);

class RegionsTest : public testing::Test {
 protected:
  void add_line(const std::string& text, const Box& box) {
    page.runs.push_back(
        {.text = text, .box = box, .size = kEm, .scanned_line = static_cast<int>(page.runs.size())});
    page.scanned_lines.push_back({text, corners(box)});
    cv::putText(picture, "lorem ipsum", cv::Point(box.left, box.bottom - 5), cv::FONT_HERSHEY_SIMPLEX, 0.5,
                kBlack);
  }

  void stamp(cv::Size axes, const cv::Scalar& ink) {
    cv::ellipse(picture, {500, 700}, axes, 0, 0, 360, ink, 6);
    for (int angle = 150; angle < 390; angle += 20)
      cv::ellipse(picture, {500, 700}, {axes.width * 7 / 10, axes.height * 7 / 10}, 0, angle, angle + 4, ink,
                  12);
  }

  cv::Mat picture{1400, 1000, CV_8UC3, cv::Scalar::all(255)};
  PageContent page{.frame = {0, 0, 1000, 1400}};
};

TEST_F(RegionsTest, FindsAPhotographButNotATable) {
  add_line("A caption", {200, 520, 400, 544});
  for (int i = 0; i < 300; ++i)
    cv::circle(picture, {220 + i * 37 % 360, 220 + i * 53 % 260}, 18, cv::Scalar::all(i * 47 % 200),
               cv::FILLED);
  for (int y = 700; y <= 1000; y += 50) cv::line(picture, {100, y}, {900, y}, kBlack, 2);
  for (int x = 100; x <= 900; x += 200) cv::line(picture, {x, 700}, {x, 1000}, kBlack, 2);
  const std::vector<Region> found = find_pictures(picture, page, kEm);
  ASSERT_EQ(found.size(), 1);
  EXPECT_GT(share_inside({200, 200, 600, 500}, found[0].box), 0.9);
  EXPECT_GT(share_inside(found[0].box, {200, 200, 600, 500}), 0.9);
}

TEST_F(RegionsTest, FindsBarsThatTouchNothing) {
  add_line("A caption", {200, 520, 400, 544});
  for (int i = 0; i < 4; ++i)
    cv::rectangle(picture, {200 + 100 * i, 200 + 60 * i, 50, 300 - 60 * i}, kRed, cv::FILLED);
  EXPECT_GT(share_inside({200, 200, 550, 500}, find_pictures(picture, page, kEm).at(0).box), 0.95);
}

TEST_F(RegionsTest, LiftsASealAndLeavesThePrintUnderIt) {
  stamp({120, 120}, kRed);
  cv::line(picture, {300, 700}, {700, 700}, kBlack, 5);
  const std::vector<Seal> seals = find_seals(picture);
  ASSERT_EQ(seals.size(), 1);
  EXPECT_NEAR(seals[0].ring.size.width, 246, 8);
  const cv::Mat clean = without_seals(picture, seals);
  EXPECT_EQ(clean.at<cv::Vec3b>(580, 500), cv::Vec3b::all(255));
  EXPECT_EQ(clean.at<cv::Vec3b>(700, 500), cv::Vec3b::all(0));
}

TEST_F(RegionsTest, FindsABlueOvalSeal) {
  stamp({150, 100}, {200, 80, 60});
  EXPECT_EQ(find_seals(picture).at(0).channel, 0);
}

TEST_F(RegionsTest, ADiscOrAnEmptyCircleIsNoSeal) {
  cv::circle(picture, {300, 300}, 120, kRed, cv::FILLED);
  cv::circle(picture, {600, 900}, 120, kRed, 6);
  EXPECT_TRUE(find_seals(picture).empty());
}

}  // namespace
}  // namespace bifolio::vision
