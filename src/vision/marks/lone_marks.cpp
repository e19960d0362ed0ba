// The detector passes over a mark that stands alone, or the recogniser takes it for a letter or an ideograph.
// So marks are found in the ink. Specks and drawings have such shapes too, and are told by their company: a
// mark stands in a row of text, a box beside its label or in a column, and a sign in a column.
#include "vision/marks/lone_marks.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "model/unicode.h"
#include "vision/compose.h"
#include "vision/marks/shapes.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr float kWorkingEm = 20;  // Pixels, at least, if the picture has them.
constexpr float kSmallestEm = 9;
constexpr float kLargestSpeck = 4;  // Pixels. A hyphen in small print is no longer.
constexpr int kLeastContrast = 40;
constexpr std::size_t kMostMarks = 2000;  // More are a pattern.
constexpr int kFewestInColumn = 2;        // Beside a sign.

// In ems.
constexpr float kSurroundings = 1.5F;
constexpr float kLargestMark = 2.6F;
constexpr float kClearance = 0.6F;  // Beside a sign. The dashes of a line are closer.
constexpr float kHeadroom = 0.45F;  // An accent is closer to its letter.
constexpr float kCellGap = 1;
constexpr float kLabelReach = 2.5F;  // From a box.
constexpr float kRowReach = 8, kColumnSlack = 1;
constexpr float kLowestMiddle = 0.1F, kHighestMiddle = 0.65F;  // Above the baseline.

// What the recogniser makes of marks.
constexpr std::u32string_view kBoxes = U"☐☑☒⊠□■▢口囗冈区凶";
constexpr std::u32string_view kLookAlikes = U"XxVvODo0✓✔√×+-–—−_";

struct Mark {
  Box box;
  std::string_view text;

  bool may_be_speck() const { return box.width() <= kLargestSpeck; }
  bool is_box() const { return text == "☐" || text == "☒"; }
};

// Nothing lies above or below it, and only borders beside it.
bool stands_clear(const cv::Rect& rect, const cv::Mat& ink, std::span<const cv::Rect> shapes, float em) {
  const cv::Rect column = pixels_of(box_of(rect).grown(0, kHeadroom * em), ink);
  if (cv::countNonZero(ink(column)) > cv::countNonZero(ink(rect)) + 2) return false;
  const Box near = box_of(rect).grown(kClearance * em, kHeadroom * em);
  return std::ranges::none_of(shapes, [&](const cv::Rect& other) {
    return other != rect && other.area() > 2 && !intersect(box_of(other), near).empty();
  });
}

std::vector<Mark> find_marks(const cv::Mat& upright, float size, std::span<const Run> runs) {
  const int factor = std::max(1, static_cast<int>(size / kWorkingEm));
  const float em = size / factor;
  const cv::Size reduced(upright.cols / factor, upright.rows / factor);
  cv::Mat ink = grey_of(upright(cv::Rect({}, reduced * factor)));
  cv::resize(ink, ink, reduced, 0, 0, cv::INTER_AREA);
  cv::adaptiveThreshold(ink, ink, 1, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY_INV,
                        cvRound(kSurroundings * em) | 1, kLeastContrast);
  // Most of the ink is in the midst of words, and need not be traced.
  for (const Run& run : runs) ink(pixels_of(run.box.grown(-2 * size, 0).scaled(1.F / factor), ink)) = 0;

  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(ink, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Rect> shapes;
  for (const auto& outline : outlines) {
    const cv::Rect rect = cv::boundingRect(outline);
    const bool is_hole = cv::contourArea(outline, true) > 0;
    if (!is_hole && std::max(rect.width, rect.height) <= kLargestMark * em) shapes.push_back(rect);
  }
  std::vector<Mark> marks;
  std::size_t signs = 0;
  for (const cv::Rect& rect : shapes) {
    if (const cv::Rect frame = frame_in(ink(rect), em) + rect.tl(); !frame.empty()) {
      marks.push_back({box_of(frame).scaled(factor), state_of_box(ink(frame))});
    } else if (const std::string_view sign = sign_in(ink(rect), em); !sign.empty()) {
      ++signs;
      if (stands_clear(rect, ink, shapes, sign == "✓" ? em / 3 : em))
        marks.push_back({box_of(rect).scaled(factor), sign});
    }
    if (marks.size() + signs > kMostMarks) return {};
  }
  std::erase_if(marks, [](const Mark& mark) { return mark.text.empty(); });
  return marks;
}

bool covers(const Run& run, const Mark& mark) {
  return 2 * x_overlap(run.box, mark.box) > std::min(run.box.width(), mark.box.width()) &&
         2 * y_overlap(run.box, mark.box) > std::min(run.box.height(), mark.box.height());
}

bool is_reading_of(const Run& run, const Mark& mark) {
  return covers(run, mark) &&
         std::ranges::all_of(to_utf32(run.text),
                             [](char32_t c) { return kBoxes.contains(c) || kLookAlikes.contains(c); }) &&
         count_code_points(run.text) == 1;
}

// A word's box reaches over a check box that stands right before it. A letter that looks square is bolder.
bool opens_with(const Run& run, const Mark& mark, const cv::Mat& upright) {
  constexpr float kLeastGap = 0.15F;  // Ems.
  const float em = run.size;
  if (!mark.is_box() || mark.box.left > run.box.left + em / 4 || run.box.right < mark.box.right + em / 2)
    return false;
  if (kBoxes.contains(first_code_point(run.text))) return !is_unspaced(last_code_point(run.text));
  if (is_unspaced(first_code_point(run.text))) return false;
  const Box gap{mark.box.right + 1, mark.box.top, mark.box.right + 1 + kLeastGap * em, mark.box.bottom};
  const cv::Rect pixels = pixels_of(gap, upright);
  double darkest = 0, lightest = 0;
  if (!pixels.empty()) cv::minMaxLoc(grey_of(upright(pixels)), &darkest, &lightest);
  return !pixels.empty() && lightest - darkest < kLeastContrast && is_letter(first_code_point(run.text)) &&
         !std::u32string_view(U"BDEHMNOQRUW").contains(first_code_point(run.text));
}

// The nearest word of the row that it stands in.
const Run* neighbour_of(const Mark& mark, std::span<const Run> runs) {
  const Run* nearest = nullptr;
  for (const Run& run : runs) {
    const float height = (run.baseline - mark.box.center().y) / run.size;
    if (run.direction != Direction::right || height < kLowestMiddle || height > kHighestMiddle ||
        is_reading_of(run, mark))
      continue;
    if (!nearest || x_overlap(run.box, mark.box) > x_overlap(nearest->box, mark.box)) nearest = &run;
  }
  return nearest;
}

bool is_amount(const Run& run) {
  return std::ranges::any_of(run.text, is_digit) && std::ranges::none_of(to_utf32(run.text), is_letter);
}

// Above or below it stand like marks, or short cells. What may be a speck needs amounts there.
bool is_in_column(const Mark& mark, std::span<const Mark> marks, std::span<const Run> runs, float em) {
  const auto is_in_line = [&](const Box& other) {
    const float distance = std::abs(other.center().y - mark.box.center().y);
    return distance > em / 2 && distance < kRowReach * em && x_overlap(other, mark.box) > -kColumnSlack * em;
  };
  const auto is_alike = [&](const Mark& other) { return other.is_box() == mark.is_box(); };
  const auto alike = std::ranges::count_if(marks | std::views::filter(is_alike), is_in_line, &Mark::box);
  if (mark.is_box()) return alike > 0;
  const auto share_line = [](const Run& a, const Run& b) { return a.scanned_line == b.scanned_line; };
  const auto cells = std::ranges::count_if(std::views::chunk_by(runs, share_line), [&](const auto line) {
    const Run& last = line.back();
    return is_in_line(last.box) && (is_amount(last) || (line.size() == 1 && !mark.may_be_speck()));
  });
  return (mark.may_be_speck() ? 0 : alike) + cells >= kFewestInColumn;
}

bool is_in_figure(const Mark& mark, const PageContent& page) {
  return std::ranges::any_of(page.regions, [&](const Region& region) {
    return region.kind == Region::Kind::figure && region.box.contains(mark.box);
  });
}

std::optional<Run> run_for(const Mark& mark, std::span<const Mark> marks, const PageContent& page,
                           const cv::Mat& upright) {
  const auto is_other_text = [&](const Run& run) {
    return covers(run, mark) && !is_reading_of(run, mark) && !opens_with(run, mark, upright);
  };
  const Run* neighbour = neighbour_of(mark, page.runs);
  if (!neighbour || std::ranges::any_of(page.runs, is_other_text) || is_in_figure(mark, page)) return {};
  const float em = neighbour->size;
  const bool is_labelled =
      (mark.is_box() || mark.text == "✓") && x_overlap(neighbour->box, mark.box) > -kLabelReach * em;
  if (!is_labelled && x_overlap(neighbour->box, mark.box) > -kCellGap * em) return {};
  if (!is_labelled && !is_in_column(mark, marks, page.runs, em)) return {};
  if (mark.may_be_speck() && !is_amount(*neighbour)) return {};
  Run run = *neighbour;
  run.text = mark.text;
  run.box.left = mark.box.left;
  run.box.right = mark.box.right;
  run.font = 0;
  run.space_before = true;
  run.struck = false;
  run.confidence = 1;
  return run;
}

// Takes the place of what was read there, and joins the runs of its neighbour's line.
void put(const Mark& mark, Run added, PageContent& page) {
  std::erase_if(page.runs, [&](const Run& run) { return is_reading_of(run, mark); });
  for (Run& run : page.runs) {
    if (!covers(run, mark)) continue;
    std::string_view rest = run.text;
    if (kBoxes.contains(take_code_point(rest))) run.text = std::string(rest);
    run.box.left = std::min(mark.box.right + run.size / 4, run.box.right);
  }
  std::erase_if(page.rules, [&](const Box& rule) { return mark.box.grown(3, 3).contains(rule); });
  const auto place = std::ranges::find_if(page.runs, [&](const Run& run) {
    return run.scanned_line > added.scanned_line ||
           (run.scanned_line == added.scanned_line && run.box.left > added.box.left);
  });
  page.runs.insert(place, std::move(added));
}

}  // namespace

void add_lone_marks(const cv::Mat& upright, PageContent& page) {
  const float em = usual_size(page);
  if (page.runs.empty() || em < kSmallestEm || em > std::min(upright.cols, upright.rows)) return;
  const std::vector<Mark> marks = find_marks(upright, em, page.runs);
  std::vector<std::pair<Mark, Run>> found;
  for (const Mark& mark : marks) {
    const auto is_around = [&](const Mark& other) { return &other != &mark && other.box.contains(mark.box); };
    if (std::ranges::any_of(marks, is_around)) continue;
    if (std::optional<Run> run = run_for(mark, marks, page, upright))
      found.emplace_back(mark, std::move(*run));
  }
  for (auto& [mark, run] : found) put(mark, std::move(run), page);
}

}  // namespace bifolio::vision
