#include "vision/type/typeface.h"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

namespace bifolio::vision {
namespace {

// Ten stems, whose tops lie `lean` pixels to the right of their feet.
TextLine stems(int lean) {
  cv::Mat picture(48, 220, CV_8UC3, cv::Scalar::all(255));
  TextLine line{{{}, picture.cols, picture.rows}};
  for (int x = 20; x < 210; x += 20) {
    cv::line(picture, {x + lean, 10}, {x, 38}, cv::Scalar::all(0), 3, cv::LINE_AA);
    line.recognition.glyphs.push_back({"l", 1.F * x, 1, 0, 4});
  }
  line.ink = Ink(picture);
  return line;
}

TEST(Typeface, IsItalicWhereALineLeansAndThePageDoesNot) {
  const std::vector<Typeface> faces = typefaces_of(std::array{stems(0), stems(7), stems(0)});
  EXPECT_EQ(faces[0].style, Typeface::Style::regular);
  EXPECT_EQ(faces[1].style, Typeface::Style::italic);
  EXPECT_EQ(typefaces_of(std::array{stems(7), stems(7)})[0].style, Typeface::Style::regular);
}

}  // namespace
}  // namespace bifolio::vision
