#include <atomic>
#include <thread>

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "model/error.h"
#include "model/unicode.h"
#include "vision/alphabets.h"
#include "vision/decoder.h"
#include "vision/marks/bullets.h"
#include "vision/missed_digits.h"
#include "vision/recognizer.h"
#include "vision/text_map.h"
#include "vision/words.h"

namespace bifolio::vision {
namespace {

constexpr int kLineHeight = 40, kPitch = 20;

// Each character is a block of ink. A "_" is a space that the recogniser dropped, and " " one that it read.
TextLine line_of(std::u32string_view characters) {
  cv::Mat picture(kLineHeight, kPitch * (characters.size() + 1), CV_8UC3, cv::Scalar::all(255));
  TextLine line{{{}, picture.cols, picture.rows}};
  for (int i = 0; i < characters.size(); ++i) {
    if (characters[i] == ' ' || characters[i] == '_') continue;
    picture({kPitch / 2 + i * kPitch + 1, 12, kPitch - 2, 16}) = 0;
    const float space_odds = i > 0 && characters[i - 1] == ' ';
    line.recognition.glyphs.push_back(
        {to_utf8(characters.substr(i, 1)), 1.F * kPitch * (i + 1), 1, space_odds});
  }
  line.ink = Ink(picture);
  return line;
}

std::string text_of(std::u32string_view characters) { return line_text(words_of(line_of(characters))); }

TEST(Words, DroppedSpacesComeBackFromTheGaps) {
  EXPECT_EQ(text_of(U"net_total 12.50"), "net total 12.50");
  EXPECT_EQ(text_of(U"北，_南__东"), "北，南 东");
}

TEST(Words, ArabicIsPutInLogicalOrderWithItsNumbersAndNamesIntact) {
  const auto visual = [](std::u32string word) { return std::u32string(word.rbegin(), word.rend()); };
  EXPECT_EQ(text_of(visual(U"ريال") + U" 12.50 " + visual(U"السعر")), "السعر 12.50 ريال");
  EXPECT_EQ(text_of(U"New York " + visual(U"إلى") + U" 3.5" + visual(U"رحلة")), "رحلة3.5 إلى New York");
  EXPECT_EQ(text_of(U"he said " + visual(U"صباح الخير") + U" twice"), "he said صباح الخير twice");
}

TEST(Alphabets, IdeographsAreStrayOnlyOnALatinPage) {
  const auto mended = [](std::u32string_view characters) {
    std::vector lines{line_of(U"Readings of the north tank"), line_of(characters)};
    mend_stray_ideographs(lines);
    return lines[1].recognition.text();
  };
  EXPECT_EQ(mended(U"十 一 口"), "+ —");
  EXPECT_EQ(mended(U"the sign 水"), "the sign 水");
  EXPECT_EQ(mended(U"北京 十"), "北京 十");
}

TEST(Alphabets, HandwritingHasCommonWordsAndLookAlikesHaveNone) {
  EXPECT_TRUE(has_latin_words(std::vector{line_of(U"fain be allewed and the Comfert of our brave")}));
  EXPECT_FALSE(has_latin_words(std::vector{line_of(U"NapoM yxoAnT OT ceBepHoro npnyana")}));
}

// Reads a dark picture as "d" and a light one as "l", after a point that nearly wins a step.
struct ShadeReader : Network {
  void visit(std::span<const Tensor> inputs, const Visitor& use) override {
    const auto& [shape, pixels] = inputs.front();
    batch_sizes.push_back(shape[0]);
    std::vector<float> scores;
    for (int i = 0; i < shape[0]; ++i) {
      const float light = pixels[i * pixels.size() / shape[0]] > 0;
      scores.insert(scores.end(), {0.6F, 0, 0, 0.4F, 0});
      scores.insert(scores.end(), {0, 1 - light, light, 0, 0});
    }
    use(std::array{TensorView{{shape[0], 2, 5}, scores}});
  }

  std::vector<int> batch_sizes;
};

TEST(Recognizer, BatchesLinesOfOneWidthAndKeepsTheirOrder) {
  const auto shade = [](int width, int level) { return cv::Mat(48, width, CV_8UC3, cv::Scalar::all(level)); };
  const std::array lines{shade(315, 0), shade(100, 255), shade(325, 255), shade(320, 0)};
  ShadeReader network;
  ThreadPool pool(1);
  std::string texts;
  for (const Recognition& recognition :
       Recognizer("shades", network, {"d", "l", "."}, pool, true).read(lines)) {
    texts += recognition.text();
    EXPECT_FLOAT_EQ(recognition.confidence(), 0.6F);
  }
  EXPECT_EQ(texts, "dlld");
  EXPECT_EQ(network.batch_sizes, (std::vector{3, 1}));
}

TEST(Decoder, TheEdgeOfASpaceIsNoSecondSpace) {
  // The classes are a blank, "a", "b" and a space.
  const std::vector<float> scores{0, 1, 0, 0, 0, 0, 0.6F, 0.4F, 0, 0, 0, 1, 0, 0.6F, 0, 0.4F, 0, 0, 1, 0};
  const std::vector<Glyph> glyphs = decode(scores, false, std::vector<std::string>{"a", "b"}, 40);
  EXPECT_EQ(glyphs | std::views::transform(&Glyph::space_odds) | std::ranges::to<std::vector>(),
            (std::vector<float>{0, 0, 1, 0}));
}

TEST(TextMap, MarksThatWouldShareLettersBecomeOneLine) {
  cv::Mat likelihood = cv::Mat::zeros(100, 900, CV_8U);
  likelihood({20, 40, 200, 16}) = 255;
  likelihood({221, 40, 200, 16}) = 255;
  likelihood({500, 40, 200, 16}) = 255;
  EXPECT_EQ(lines_in(likelihood, {}).size(), 2);
}

TEST(TextMap, ACoreLeavesOutWhatHangsOnTheLine) {
  cv::Mat likelihood = cv::Mat::zeros(200, 900, CV_8U);
  likelihood({20, 100, 800, 9}) = 255;
  likelihood({20, 70, 30, 35}) = 255;
  const auto [rect, core] = lines_in(likelihood, {}).at(0);
  EXPECT_GT(rect.height, 70);
  EXPECT_NEAR(core.height, 22, 2);
  EXPECT_NEAR(core.center.y, 104.5, 1);
}

TEST(MissedDigits, AreInkInAColumnOfNumbersThatNoLineCovers) {
  cv::Mat picture(200, 600, CV_8UC3, cv::Scalar::all(255));
  const auto line_at = [](std::u32string_view text, Point center) {
    TextLine line = line_of(text);
    line.rect.center = center;
    line.legibility = 1;
    return line;
  };
  const std::array lines{line_at(U"Nuts", {100, 40}), line_at(U"40", {400, 40}), line_at(U"Pins", {100, 90}),
                         line_at(U"Wire", {100, 140})};
  picture({405, 80, 12, 20}) = 0;
  const std::vector<OrientedRect> candidates = find_missed_digits(lines, picture);
  ASSERT_EQ(candidates.size(), 1);
  EXPECT_EQ(candidates[0].center, (Point{400, 90}));
}

TEST(Bullets, AreSolidShapesBeforeALineAndNotFullStops) {
  cv::Mat picture(120, 200, CV_8UC3, cv::Scalar::all(255));
  picture({70, 20, 6, 6}) = 0;
  picture({70, 86, 4, 4}) = 0;
  PageContent page;
  page.runs = {{.box = {100, 13, 150, 34}, .baseline = 30, .size = 20, .scanned_line = 0},
               {.box = {100, 73, 150, 94}, .baseline = 90, .size = 20, .scanned_line = 1}};
  add_bullets(picture, page);
  ASSERT_EQ(page.runs.size(), 3);
  EXPECT_EQ(page.runs[0].text, "•");
  EXPECT_EQ(page.runs[0].box, (Box{70, 13, 76, 34}));
}

TEST(Bullets, MayBeArrowheadsOrDashesButNoMinusSign) {
  cv::Mat picture(180, 200, CV_8UC3, cv::Scalar::all(255));
  for (int x = 0; x < 9; ++x) picture({70 + x, 19 + x / 2, 1, 9 - x / 2 * 2}) = 0;
  for (const int y : {83, 143}) picture({70, y, 11, 2}) = 0;
  PageContent page;
  page.runs = {{.text = "Sail", .box = {100, 13, 150, 34}, .baseline = 30, .size = 20, .scanned_line = 0},
               {.text = "Row", .box = {100, 73, 150, 94}, .baseline = 90, .size = 20, .scanned_line = 1},
               {.text = "4.2", .box = {100, 133, 150, 154}, .baseline = 150, .size = 20, .scanned_line = 2}};
  add_bullets(picture, page);
  ASSERT_EQ(page.runs.size(), 5);
  EXPECT_EQ(page.runs[0].text, "•");
  EXPECT_EQ(page.runs[2].text, "–");
}

TEST(Bullets, MayBeRings) {
  cv::Mat picture(60, 200, CV_8UC3, cv::Scalar::all(255));
  cv::circle(picture, {74, 24}, 4, cv::Scalar::all(0));
  PageContent page;
  page.runs = {{.text = "Sail", .box = {100, 13, 150, 34}, .baseline = 30, .size = 20, .scanned_line = 0}};
  add_bullets(picture, page);
  ASSERT_EQ(page.runs.size(), 2);
  EXPECT_EQ(page.runs[0].text, "•");
}

TEST(ThreadPool, IsSharedBetweenCallers) {
  ThreadPool pool(2);
  std::atomic<int> running = 0, done = 0;
  const auto work = [&](std::size_t) {
    EXPECT_LE(++running, 2);
    std::this_thread::yield();
    --running;
    ++done;
  };
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) caller = std::jthread([&] { pool.for_each(50, work); });
  callers.clear();
  EXPECT_EQ(done, 200);
  EXPECT_THROW(pool.for_each(9, [](std::size_t) { fail(ErrorCode::internal, "no"); }), Error);
}

}  // namespace
}  // namespace bifolio::vision
