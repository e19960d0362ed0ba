// The network takes a picture 48 pixels high, and gives for every 8 pixels of its width a score to each
// class: a blank, the characters of its alphabet, and a space. The text is the best class of each step, with
// repeats merged and blanks dropped.
//
// A runtime prepares its kernels anew for each width that it meets, so lines are stretched a little to
// one of a few widths. Padding them instead would spend time on nothing, and packing several into one
// picture costs accuracy, because the network pools over all that it sees.
#include "vision/recognizer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "model/error.h"
#include "model/unicode.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr int kHeight = 48;
constexpr std::array kWidths{64, 96, 120, 144, 176, 216, 264, 320, 384, 464, 560, 672, 808, 968, 1160, 1392};
constexpr Normalization kSigned{{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}};
constexpr int kBatchWidth = 8192;  // Over all the lines of a batch, whose scores then take about 75 MB.
// A core takes several lines of one width at a time, since a change of width costs as much as a short line.
constexpr int kTaskWidth = 2048;
// A class this far below the best logit has no probability worth adding up.
constexpr float kNegligibleLogit = 8;
constexpr float kNotableOdds = 0.1F;
// This recogniser reads type at four fifths of its width as well as at the whole, and keeps more spaces.
constexpr std::string_view kSqueezable = "PP-OCRv6_small_rec";
constexpr float kSqueeze = 0.8F;
// In heights. Shorter lines are mostly amounts and dates, whose points are the first thing lost to squeezing.
constexpr float kShortLine = 5;

int width_for(int wanted) {
  constexpr float kMostShrinking = 0.95F;
  return *std::ranges::lower_bound(kWidths.begin(), kWidths.end() - 1, wanted * kMostShrinking);
}

// The column in `range` around which the picture is plainest, so that a cut there falls between words.
int plainest_column(const cv::Mat& line, cv::Range range) {
  cv::Mat lightest, darkest, contrast;
  const cv::Mat grey = grey_of(line.colRange(range));
  const cv::Mat body = grey.rowRange(grey.rows / 4, grey.rows - grey.rows / 4);
  cv::reduce(body, lightest, 0, cv::REDUCE_MAX);
  cv::reduce(body, darkest, 0, cv::REDUCE_MIN);
  cv::subtract(lightest, darkest, contrast, cv::noArray(), CV_32F);
  cv::GaussianBlur(contrast, contrast, {0, 1}, line.rows / 10.0);
  cv::Point plainest;
  cv::minMaxLoc(contrast, nullptr, nullptr, &plainest);
  return range.start + plainest.x;
}

// Cuts a line into stretches of at most `longest` pixels, about equally long.
std::vector<cv::Range> stretches(const cv::Mat& line, int longest) {
  const int slack = longest / 8;
  std::vector<cv::Range> found;
  int start = 0;
  while (line.cols - start > longest) {
    const int rest = line.cols - start, aim = start + rest / (rest / (longest - slack) + 1);
    found.emplace_back(start, plainest_column(line, {aim - slack, aim + slack}));
    start = found.back().end;
  }
  found.emplace_back(start, line.cols);
  return found;
}

// Both scans go lane by lane, which lets the compiler use vector instructions.
constexpr std::size_t kLanes = 32;

float highest(std::span<const float> scores) {
  std::array<float, kLanes> lanes;
  lanes.fill(scores.front());
  for (; scores.size() >= kLanes; scores = scores.subspan(kLanes)) {
    for (std::size_t i = 0; i < kLanes; ++i) lanes[i] = lanes[i] > scores[i] ? lanes[i] : scores[i];
  }
  for (const float score : scores) lanes[0] = std::max(lanes[0], score);
  return std::ranges::max(lanes);
}

template <class Visit>
void for_each_above(std::span<const float> scores, float floor, const Visit& visit) {
  for (std::size_t start = 0; start < scores.size(); start += kLanes) {
    if (start + kLanes <= scores.size()) {
      int above = 0;
      for (std::size_t i = 0; i < kLanes; ++i) above += scores[start + i] > floor;
      if (above == 0) continue;
    }
    for (std::size_t i = start; i < std::min(start + kLanes, scores.size()); ++i) {
      if (scores[i] > floor) visit(i);
    }
  }
}

// Odds are against the best class of the step, whose own are 1.
struct Step {
  std::size_t character = 0;  // The best of the alphabet, from 1; 0 when all are negligible.
  float character_odds = 0, space_odds = 0;
  float total_odds = 0;

  bool is_character() const { return character != 0 && character_odds >= 1; }
};

Step judge(std::span<const float> scores, bool logits) {
  const std::span<const float> characters = scores.subspan(1, scores.size() - 2);
  const float best = highest(characters), top = std::max({scores.front(), best, scores.back()});
  const auto odds = [&](float score) { return logits ? std::exp(score - top) : score / top; };
  Step step{0, odds(best), odds(scores.back()), odds(scores.front()) + odds(scores.back())};
  if (step.character_odds < kNotableOdds) return step;
  const float floor = logits ? top - kNegligibleLogit : top / std::exp(kNegligibleLogit);
  for_each_above(characters, floor, [&](std::size_t i) {
    step.total_odds += odds(characters[i]);
    if (characters[i] == best && step.character == 0) step.character = i + 1;
  });
  return step;
}

// The chance that a character which lost to the blank at step `t` is really there, such as a faint decimal
// point. One that is also read in a step beside it is only the edge of that reading.
float chance_of_omission(std::span<const Step> steps, std::size_t t) {
  const auto repeats = [&](std::size_t other) {
    return other < steps.size() && steps[other].is_character() &&
           steps[other].character == steps[t].character;
  };
  if (steps[t].character == 0 || repeats(t - 1) || repeats(t + 1)) return 0;
  return steps[t].character_odds / steps[t].total_odds;
}

}  // namespace

// A line, or a part of one that is too long for the network.
struct Recognizer::Piece {
  std::size_t line = 0;
  cv::Range own;  // The columns of the line whose glyphs it keeps.
  int left = 0;   // Where its picture starts in the line.
  cv::Mat picture;
  int scaled_width = 0, padded_width = 0;
  std::vector<Glyph> glyphs;
};

Recognizer::Recognizer(std::string name, Network& network, std::vector<std::string> alphabet, Cores& cores,
                       bool in_batches)
    : name_(std::move(name)),
      network_(network),
      alphabet_(std::move(alphabet)),
      cores_(cores),
      in_batches_(in_batches),
      squeeze_(name_ == kSqueezable ? kSqueeze : 1),
      knows_greek_(std::ranges::contains(alphabet_, "ή")) {}

std::vector<Glyph> Recognizer::decode(std::span<const float> scores, const Piece& piece) const {
  const std::size_t classes = alphabet_.size() + 2;
  const bool logits = network_.gives_logits();
  std::vector<Step> steps(scores.size() / classes);
  for (std::size_t t = 0; t < steps.size(); ++t)
    steps[t] = judge(scores.subspan(t * classes, classes), logits);

  const float step_width = 1.F * piece.padded_width / steps.size() * piece.picture.cols / piece.scaled_width;
  std::vector<Glyph> glyphs;
  float space_odds = 0, omission = 0;  // Since the last glyph.
  for (std::size_t t = 0; t < steps.size(); ++t) {
    const Step& step = steps[t];
    space_odds = std::max(space_odds, step.space_odds);
    if (!step.is_character()) {
      omission = std::max(omission, chance_of_omission(steps, t));
    } else if (const std::string& text = alphabet_[step.character - 1]; trimmed(text).empty()) {
      space_odds = 1;
    } else if (t > 0 && steps[t - 1].is_character() && steps[t - 1].character == step.character) {
      glyphs.back().confidence = std::max(glyphs.back().confidence, (1 - omission) / step.total_odds);
      glyphs.back().x += step_width / 2;
    } else {
      const float x = piece.left + (t + 0.5F) * step_width;
      glyphs.push_back({text, x, (1 - omission) / step.total_odds, space_odds, step_width});
      // Odds for a space in this same step are the tail of the one before, if there was one.
      space_odds = space_odds >= 1 ? 0 : step.space_odds;
      omission = 0;
    }
  }
  std::erase_if(glyphs,
                [&](const Glyph& glyph) { return glyph.x < piece.own.start || glyph.x >= piece.own.end; });
  return glyphs;
}

void Recognizer::read_batch(std::span<Piece* const> batch) const {
  std::vector<cv::Mat> scaled(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const cv::Mat& picture = batch[i]->picture;
    cv::resize(picture, scaled[i], {batch[i]->scaled_width, kHeight}, 0, 0,
               picture.rows > 3 * kHeight / 2 ? cv::INTER_AREA : cv::INTER_LINEAR);
  }
  const Tensor input = to_tensor(scaled, kSigned, {batch.front()->padded_width, kHeight});
  network_.visit({&input, 1}, [&](std::span<const TensorView> outputs) {
    const auto& [shape, scores] = outputs.front();
    if (shape.size() != 3 || shape[2] != alphabet_.size() + 2) {
      fail(Fault::unavailable,
           "The model {0} is damaged: its network does not fit the {1} characters of its "
           "inference.yml. Replace it, or run `bifolio models pull {0}`.",
           name_, alphabet_.size());
    }
    const std::size_t each = scores.size() / batch.size();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i]->glyphs = decode(scores.subspan(i * each, each), *batch[i]);
    }
  });
}

// A few lines are read sooner at the next width up than at one of their own. `order` is widest first.
void Recognizer::share_widths(std::span<Piece* const> order) {
  constexpr int kSwitchCost = 250;  // In columns: a change of width, and a share of preparing a new one.
  constexpr float kMostStretch = 1.5F;
  int wider = 0;
  while (!order.empty()) {
    const int width = order.front()->padded_width;
    const auto group = std::span(
        order.begin(), std::ranges::find_if(order, [&](const Piece* p) { return p->padded_width != width; }));
    order = order.subspan(group.size());
    if (wider == 0 || wider > kMostStretch * width || std::ssize(group) * (wider - width) > kSwitchCost) {
      wider = width;
      continue;
    }
    for (Piece* piece : group) {
      if (piece->scaled_width == width) piece->scaled_width = wider;
      piece->padded_width = wider;
    }
  }
}

std::vector<Reading> Recognizer::read(std::span<const cv::Mat> lines, float stretch,
                                      const std::stop_token& stop) const {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const cv::Mat& line = lines[i];
    if (line.empty()) continue;
    const float squeeze = line.cols < kShortLine * line.rows ? 1 : squeeze_;
    const float scale = stretch * squeeze * kHeight / line.rows;
    // A piece also sees a little of its neighbours, or it could not tell that a space lies at its end.
    for (const cv::Range own : stretches(line, cvFloor(kWidths.back() / scale) - 2 * line.rows)) {
      const cv::Range seen(std::max(0, own.start - line.rows), std::min(line.cols, own.end + line.rows));
      const int wanted = std::max(1, cvRound(seen.size() * scale)), width = width_for(wanted);
      pieces.push_back(
          {i, own, seen.start, line.colRange(seen), wanted < kWidths.front() ? wanted : width, width});
    }
  }

  // The widest go first, so that the cores finish together.
  std::vector<Piece*> order(std::from_range,
                            std::views::transform(pieces, [](Piece& piece) { return &piece; }));
  std::ranges::stable_sort(order, std::greater{}, &Piece::padded_width);
  if (!in_batches_) share_widths(order);
  std::vector<std::span<Piece* const>> tasks;
  const auto equally_wide = [](const Piece* a, const Piece* b) { return a->padded_width == b->padded_width; };
  for (const auto group : std::views::chunk_by(order, equally_wide)) {
    const int size = (in_batches_ ? kBatchWidth : kTaskWidth) / group.front()->padded_width;
    for (const auto task : std::views::chunk(group, size)) tasks.emplace_back(task);
  }
  const auto run_task = [&](std::size_t i) {
    for (const auto batch : std::views::chunk(tasks[i], in_batches_ ? tasks[i].size() : 1)) read_batch(batch);
  };
  cores_.for_each(tasks.size(), run_task, stop);

  std::vector<Reading> readings(lines.size());
  for (Piece& piece : pieces) readings[piece.line].glyphs.append_range(std::views::as_rvalue(piece.glyphs));
  return readings;
}

}  // namespace bifolio::vision
