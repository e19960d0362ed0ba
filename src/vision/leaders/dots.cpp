// Dots are also the points of "1.2.3", the borders of a table and the letters of a dot-matrix printer. Those
// of a leader are evenly spaced with clear paper above and between them, and follow a letter on its baseline.
#include "vision/leaders/dots.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "vision/pixels.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

constexpr int kFewestSigns = 2;
constexpr std::size_t kFewestDots = 6;  // More than an ellipsis and a full stop.
constexpr int kLeastContrast = 24;
// In ems.
constexpr float kLargestDot = 0.3F, kWidestPitch = 1.2F, kShortest = 2;
constexpr float kHeadroom = 0.45F;
constexpr float kFurthestStart = 1.5F;  // From the last letter.

class Specks {
 public:
  Specks(const cv::Mat& picture, float em) : ink_(grey_of(picture)), em_(em) {
    constexpr int kMidGrey = 128;
    if (cv::mean(ink_)[0] < kMidGrey) ink_ = ~ink_;
    cv::adaptiveThreshold(ink_, ink_, 1, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY_INV, cvCeil(em) | 3,
                          kLeastContrast);
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(ink_, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    for (const auto& outline : outlines) {
      const cv::Rect shape = cv::boundingRect(outline);
      if (std::max(shape.width, shape.height) > kLargestDot * em)
        letters_.push_back(shape);
      else if (is_clear_above(shape))
        dots_.push_back(shape);
    }
    std::ranges::sort(dots_, {}, &cv::Rect::y);
    std::ranges::sort(letters_, {}, foot_of);
  }

  std::vector<Leader> leaders() const {
    std::vector<std::size_t> from_left(std::from_range, std::views::iota(0UZ, dots_.size()));
    std::ranges::sort(from_left, {}, [&](std::size_t i) { return dots_[i].x; });
    std::vector<bool> taken(dots_.size());
    std::vector<Leader> found;
    for (std::size_t i : from_left) {
      Leader leader;
      for (; !taken[i] && keeps_pitch(leader, dots_[i]); i = next_dot(i)) {
        taken[i] = true;
        leader.push_back(dots_[i]);
      }
      if (leader.size() >= kFewestDots && leader.back().x - leader.front().x >= kShortest * em_ &&
          follows_letter(leader.front()))
        found.push_back(std::move(leader));
    }
    return found;
  }

 private:
  static int foot_of(const cv::Rect& shape) { return shape.br().y; }

  // The point of ".5" may follow a leader closely, but seldom at its pitch.
  static bool keeps_pitch(const Leader& leader, const cv::Rect& dot) {
    if (leader.size() < 2) return true;
    const float pitch = (leader.back().x - leader.front().x) / (leader.size() - 1.F);
    return std::abs(dot.x - leader.back().x - pitch) <= 1.5F + pitch / 3;
  }

  bool is_clear_above(const cv::Rect& shape) const {
    const cv::Rect above = pixels_of(Box(shape.x, shape.y - kHeadroom * em_, shape.br().x, shape.y), ink_);
    return above.empty() || !cv::hasNonZero(ink_(above));
  }

  // The nearest dot to the right of `dots_[i]` and level with it; `i` if there is none.
  std::size_t next_dot(std::size_t i) const {
    const cv::Rect& dot = dots_[i];
    const int slack = 1 + dot.height / 2;
    std::size_t next = i;
    for (std::size_t j = std::ranges::lower_bound(dots_, dot.y - slack, {}, &cv::Rect::y) - dots_.begin();
         j < dots_.size() && dots_[j].y <= dot.y + slack; ++j) {
      const int pitch = dots_[j].x - dot.x;
      if (pitch > 0 && pitch < kWidestPitch * em_ && (next == i || dots_[j].x < dots_[next].x)) next = j;
    }
    return is_clear_above(dot | dots_[next]) ? next : i;
  }

  bool follows_letter(const cv::Rect& dot) const {
    const auto first = std::ranges::lower_bound(letters_, dot.y, {}, foot_of);
    const auto last =
        std::ranges::upper_bound(first, letters_.end(), dot.br().y + kHeadroom * em_, {}, foot_of);
    return std::any_of(first, last, [&](const cv::Rect& letter) {
      return letter.x < dot.x && dot.x - letter.br().x < kFurthestStart * em_ &&
             letter.y < dot.y - dot.height && letter.height < 2 * em_;
    });
  }

  cv::Mat ink_;
  float em_;
  std::vector<cv::Rect> dots_, letters_;  // From top to bottom.
};

}  // namespace

bool may_have_leaders(const PageContent& page) {
  const auto shows_dots = [](const ScannedLine& line) {
    return line.text.contains("..") || line.text.contains("…") || line.text.contains(". .");
  };
  return std::ranges::count_if(page.scanned_lines, shows_dots) >= kFewestSigns;
}

std::vector<Leader> find_leaders(const cv::Mat& upright, float em) { return Specks(upright, em).leaders(); }

float skew_of(std::span<const Leader> leaders) {
  std::vector<Sample> angles;
  for (const Leader& leader : leaders) {
    const cv::Point2f run = leader.back().tl() - leader.front().tl();
    angles.push_back({std::atan2(run.y, run.x) * 180 / std::numbers::pi_v<float>, run.x});
  }
  return median(std::move(angles));
}

cv::Mat without_leaders(const cv::Mat& upright, std::span<const Leader> leaders) {
  cv::Mat clean = upright.clone();
  for (const cv::Rect& dot : std::views::join(leaders))
    clean(pixels_of(box_of(dot).grown(1, 1), clean)) =
        upright.at<cv::Vec3b>(std::max(0, dot.y - dot.height - 1), dot.x);
  return clean;
}

}  // namespace bifolio::vision
