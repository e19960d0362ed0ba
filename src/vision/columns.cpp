// The recogniser reads a column of ideographs laid on its side as well as it reads an ordinary line, so
// legibility cannot tell vertical writing from a page that is turned. It does not read characters that are
// turned the other way. So each character is turned clockwise where it stands: a column becomes an ordinary
// line, and an ordinary line becomes nonsense.
#include "vision/columns.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

bool is_mostly_ideographs(const Recognition& recognition) {
  return 2 * std::ranges::count_if(recognition.glyphs, is_unspaced, &Glyph::character) >
         recognition.glyphs.size();
}

cv::Mat with_glyphs_turned(const TextLine& line, const cv::Mat& picture) {
  const cv::Mat straight = crop(picture, line.rect);
  const int side = cvCeil(std::min(1.F, line.pitch()) * straight.rows);
  std::vector<cv::Mat> cells;
  cells.reserve(line.recognition.glyphs.size());
  for (const Glyph& glyph : line.recognition.glyphs) {
    cells.push_back(crop(straight, {{glyph.x, straight.rows / 2.F}, side, side, -90}));
  }
  cv::Mat joined;
  cv::hconcat(cells, joined);
  return joined;
}

}  // namespace

bool are_columns(std::span<const TextLine> lines, const cv::Mat& picture, const Recognizer& recognizer) {
  std::vector<cv::Mat> turned;
  float expected = 0, found = 0;
  for (const TextLine& line : lines) {
    if (!is_mostly_ideographs(line.recognition)) continue;
    turned.push_back(with_glyphs_turned(line, picture));
    expected += line.recognition.glyphs.size();
  }
  if (2 * turned.size() < lines.size()) return false;
  for (const Recognition& recognition : recognizer.read(turned))
    found += recognition.confidence() * recognition.glyphs.size();
  return found > kReadable * expected;
}

}  // namespace bifolio::vision
