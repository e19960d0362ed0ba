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
#include "vision/decoder.h"
#include "vision/pixels.h"

namespace bifolio::vision {
namespace {

constexpr int kHeight = 48;
constexpr std::array kWidths{64, 96, 120, 144, 176, 216, 264, 320, 384, 464, 560, 672, 808, 968, 1160, 1392};
constexpr Normalization kSigned{{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}};
constexpr int kBatchWidth = 8192;  // Over all the lines of a batch, whose scores then take about 75 MB.
// A core takes several lines of one width at a time, since a change of width costs as much as a short line.
constexpr int kTaskWidth = 2048;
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

Recognizer::Recognizer(std::string name, Network& network, std::vector<std::string> alphabet,
                       ThreadPool& pool, bool in_batches)
    : name_(std::move(name)),
      network_(network),
      alphabet_(std::move(alphabet)),
      pool_(pool),
      in_batches_(in_batches),
      squeeze_(name_ == kSqueezable ? kSqueeze : 1),
      knows_greek_(std::ranges::contains(alphabet_, "ή")) {}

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
      fail(ErrorCode::unavailable,
           "The model {0} is damaged: its network does not fit the {1} characters of its "
           "inference.yml. Replace it, or run `bifolio models pull {0}`.",
           name_, alphabet_.size());
    }
    const std::size_t each = scores.size() / batch.size();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      Piece& piece = *batch[i];
      const float width = 1.F * piece.padded_width * piece.picture.cols / piece.scaled_width;
      for (Glyph& glyph : decode(scores.subspan(i * each, each), network_.gives_logits(), alphabet_, width)) {
        glyph.x += piece.left;
        if (glyph.x >= piece.own.start && glyph.x < piece.own.end) piece.glyphs.push_back(std::move(glyph));
      }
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

std::vector<Recognition> Recognizer::read(std::span<const cv::Mat> lines, float stretch,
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
  pool_.for_each(tasks.size(), run_task, stop);

  std::vector<Recognition> recognitions(lines.size());
  for (Piece& piece : pieces)
    recognitions[piece.line].glyphs.append_range(std::views::as_rvalue(piece.glyphs));
  return recognitions;
}

}  // namespace bifolio::vision
