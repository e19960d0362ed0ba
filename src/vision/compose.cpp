#include "vision/compose.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include <opencv2/imgproc.hpp>

#include "model/unicode.h"
#include "vision/statistics.h"
#include "vision/text_map.h"
#include "vision/type/typeface.h"
#include "vision/words.h"

namespace bifolio::vision {
namespace {

constexpr float kLeastSkew = 0.15F;  // Degrees. Less moves the end of a line by a fraction of its height.
constexpr float kLongLine = 10;      // Heights.
constexpr float kAscent = 0.85F, kDescent = 0.2F;  // In ems.

void set_frame(PageContent& page, const RecognizedLines& recognized, std::optional<float> known_skew) {
  // The rectangles of a formula and its scraps tilt with its scripts.
  const bool has_formula = std::ranges::any_of(recognized.lines, &TextLine::is_formula);
  std::vector<OrientedRect> rects;
  for (const TextLine& line : recognized.lines)
    if (!has_formula || (line.rect.elongation() > kLongLine &&
                         (!line.is_formula() || line.rect.elongation() > 2 * kLongLine)))
      rects.push_back(line.rect);
  const float skew = known_skew.value_or(skew_of(rects));
  const float angle = 90.F * recognized.turns + (std::abs(skew) < kLeastSkew ? 0 : skew);
  const Box turned = rotation(-angle)(Box{0, 0, page.width, page.height});
  page.frame = {0, 0, std::ceil(turned.width()), std::ceil(turned.height())};
  page.to_page = Transform{.e = turned.left, .f = turned.top}.then(rotation(angle));
}

// From top to bottom, and from left to right along each row.
void sort_lines(std::vector<TextLine>& lines, const Transform& to_frame) {
  const auto place = [&](const TextLine& line) { return to_frame(line.rect.center); };
  std::ranges::stable_sort(lines, {}, [&](const TextLine& line) { return place(line).y; });
  for (auto row = lines.begin(); row != lines.end();) {
    const auto end = std::find_if(row, lines.end(), [&](const TextLine& line) {
      return place(line).y - place(*row).y > 0.4F * std::min(line.rect.height, row->rect.height);
    });
    std::ranges::stable_sort(row, end, {}, [&](const TextLine& line) { return place(line).x; });
    row = end;
  }
}

Point clamped(Point point, const PageContent& page) {
  return {std::clamp(point.x, 0.F, page.width), std::clamp(point.y, 0.F, page.height)};
}

// Ideographs and joined scripts have long level strokes of their own, and blurred letters run together.
bool is_struck(const Word& word, const TextLine& line) {
  constexpr char32_t kEndOfCyrillic = 0x530;
  const auto stands_alone = [](char32_t c) { return c < kEndOfCyrillic && (is_letter(c) || is_digit(c)); };
  return line.ink.is_struck(word.extent) && line.recognition.confidence() >= kClear &&
         std::ranges::any_of(to_utf32(word.text), stands_alone);
}

void add_line(PageContent& page, const TextLine& line, const Typeface& face) {
  const Transform to_page = line.rect.to_picture(), to_frame = to_page.then(page.to_page.inverse());
  const int turns = quarter_turns(std::atan2(to_frame.b, to_frame.a) * 180 / std::numbers::pi_v<float>);
  const std::vector<Word> words = words_of(line);
  ScannedLine scanned{line_text(words), line.rect.quad(), line.recognition.confidence()};
  for (Point& corner : scanned.quad) corner = clamped(corner, page);

  for (const Word& word : words) {
    const Box box{word.extent.begin, face.baseline - kAscent * face.size, word.extent.end,
                  face.baseline + kDescent * face.size};
    scanned.words.push_back(
        {word.text, intersect(to_page(box), {0, 0, page.width, page.height}), word.confidence});
    const Point foot = to_frame(Point{word.extent.middle(), face.baseline});
    // A word keeps its own size in the frame, where the bounds of a slanting box would be larger.
    const Transform level = Transform{.e = -word.extent.middle(), .f = -face.baseline}
                                .then(rotation(90.F * turns))
                                .then({.e = foot.x, .f = foot.y});
    page.runs.push_back({.text = word.text,
                         .box = level(box),
                         .baseline = turns % 2 == 0 ? foot.y : foot.x,
                         .size = face.size,
                         .font = std::to_underlying(face.style),
                         .color = line.ink.colour(),
                         .direction = static_cast<Direction>(turns),
                         .space_before = true,
                         .struck = is_struck(word, line),
                         .scanned_line = static_cast<int>(page.scanned_lines.size()),
                         .confidence = word.confidence});
  }
  page.scanned_lines.push_back(std::move(scanned));
}

}  // namespace

PageContent compose_page(cv::Size picture, RecognizedLines recognized, std::optional<float> skew) {
  PageContent page{.width = 1.F * picture.width, .height = 1.F * picture.height};
  // In the order of Typeface::Style.
  page.fonts = {{.name = "Scanned"},
                {.name = "Scanned-Bold", .bold = true},
                {.name = "Scanned-Mono", .monospace = true},
                {.name = "Scanned-Italic", .italic = true}};
  page.notices = std::move(recognized.notices);
  set_frame(page, recognized, skew);
  sort_lines(recognized.lines, page.to_page.inverse());
  for (const auto& [line, face] : std::views::zip(recognized.lines, typefaces_of(recognized.lines))) {
    add_line(page, line, face);
  }
  return page;
}

float usual_size(const PageContent& page) {
  constexpr float kEmsInPage = 60;
  if (page.runs.empty()) return std::min(page.frame.width(), page.frame.height()) / kEmsInPage;
  const auto sample = [](const Run& run) { return Sample{run.size, run.box.width()}; };
  return median(page.runs | std::views::transform(sample) | std::ranges::to<std::vector>());
}

cv::Mat upright(const cv::Mat& picture, const PageContent& page) {
  if (page.to_page == Transform{}) return picture;
  return resample(picture, page.to_page, {cvRound(page.frame.width()), cvRound(page.frame.height())},
                  cv::INTER_LINEAR);
}

}  // namespace bifolio::vision
