#include "vision/leaders.h"

#include <algorithm>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "vision/pixels.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

constexpr int kFewestSigns = 2;
constexpr std::size_t kFewestDots = 6;  // More than an ellipsis and a full stop.
constexpr int kLeastContrast = 24;
// In heights of a strip.
constexpr float kLargestDot = 0.25F, kWidestPitch = 0.9F, kShortest = 1.5F;
constexpr float kHeadroom = 0.3F;  // A dot-matrix printer's letters are rows of dots too, with more above.
// In ems, from a line's end to its leader.
constexpr float kFurthestStart = 1.5F, kOffBaseline = 0.3F;

bool shows_dots(const TextLine& line) {
  const std::string text = line.reading.text();
  return text.contains("..") || text.contains("…") || text.contains(". .");
}

// Specks with clear paper above them, from top to bottom.
std::vector<cv::Rect> find_dots(const cv::Mat& picture, float height) {
  cv::Mat ink = grey_of(picture);
  cv::adaptiveThreshold(ink, ink, 1, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY_INV, cvCeil(height) | 3,
                        kLeastContrast);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(ink, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Rect> dots;
  for (const auto& outline : outlines) {
    const cv::Rect dot = cv::boundingRect(outline);
    if (std::max(dot.width, dot.height) > kLargestDot * height) continue;
    const cv::Point above(dot.x, std::max(0, dot.y - cvCeil(kHeadroom * height)));
    if (dot.y > 0 && !cv::hasNonZero(ink(cv::Rect(above, cv::Point(dot.br().x, dot.y))))) dots.push_back(dot);
  }
  std::ranges::sort(dots, {}, &cv::Rect::y);
  return dots;
}

// The nearest dot to the right of `dots[i]` and level with it; `i` if there is none.
std::size_t next_dot(std::span<const cv::Rect> dots, std::size_t i, float widest_pitch) {
  const cv::Rect& dot = dots[i];
  const int slack = 1 + dot.height / 2;
  std::size_t next = i;
  for (std::size_t j = std::ranges::lower_bound(dots, dot.y - slack, {}, &cv::Rect::y) - dots.begin();
       j < dots.size() && dots[j].y <= dot.y + slack; ++j) {
    const int pitch = dots[j].x - dot.x;
    if (pitch > 0 && pitch < widest_pitch && (next == i || dots[j].x < dots[next].x)) next = j;
  }
  return next;
}

// The point of "0.5" may follow a leader closely, but not at its pitch.
bool keeps_pitch(const Leader& leader, const cv::Rect& dot) {
  if (leader.size() < 2) return true;
  const float pitch = (leader.back().x - leader.front().x) / (leader.size() - 1.F);
  return std::abs(dot.x - leader.back().x - pitch) <= 1.5F + pitch / 3;
}

}  // namespace

std::vector<Leader> find_leaders(const cv::Mat& picture, const Transcript& transcript) {
  if (transcript.turns % 2 != 0 || std::ranges::count_if(transcript.lines, shows_dots) < kFewestSigns)
    return {};
  std::vector<Sample> heights;
  for (const TextLine& line : transcript.lines)
    heights.push_back({1.F * line.strip.height, 1.F * line.strip.length});
  const float height = median(std::move(heights));
  const std::vector<cv::Rect> dots = find_dots(picture, height);

  std::vector<std::size_t> from_left(std::from_range, std::views::iota(0UZ, dots.size()));
  std::ranges::sort(from_left, {}, [&](std::size_t i) { return dots[i].x; });
  std::vector<bool> taken(dots.size());
  std::vector<Leader> leaders;
  for (std::size_t i : from_left) {
    Leader leader;
    for (; !taken[i] && keeps_pitch(leader, dots[i]); i = next_dot(dots, i, kWidestPitch * height)) {
      taken[i] = true;
      leader.push_back(dots[i]);
    }
    if (leader.size() >= kFewestDots && leader.back().x - leader.front().x >= kShortest * height)
      leaders.push_back(std::move(leader));
  }
  return leaders;
}

cv::Mat without_leaders(const cv::Mat& picture, std::span<const Leader> leaders) {
  cv::Mat clean = picture.clone();
  for (const cv::Rect& dot : std::views::join(leaders)) {
    const cv::Rect blurred = (dot - cv::Point(1, 1) + cv::Size(2, 2)) & cv::Rect({}, picture.size());
    clean(blurred) = picture.at<cv::Vec3b>(std::max(0, dot.y - dot.height - 1), dot.x);
  }
  return clean;
}

void add_leaders(std::span<const Leader> leaders, PageContent& page) {
  const Transform to_frame = page.to_page.inverse();
  for (const Leader& leader : leaders) {
    const Box first = to_frame(box_of(leader.front())), last = to_frame(box_of(leader.back()));
    const Box& start = first.left < last.left ? first : last;
    const auto leads_from = [&](const Run& run) {
      return run.direction == Direction::right &&
             std::abs(run.baseline - start.bottom) < kOffBaseline * run.size &&
             run.box.center().x < start.left && start.left - run.box.right < kFurthestStart * run.size;
    };
    const auto entry = std::ranges::find_last_if(page.runs, leads_from).begin();
    if (entry == page.runs.end()) continue;
    Run dots = *entry;
    dots.text = "......";
    dots.box.left = entry->box.right;
    dots.box.right = std::max(first.right, last.right);
    page.runs.insert(entry + 1, std::move(dots));
  }
}

}  // namespace bifolio::vision
