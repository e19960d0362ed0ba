// Every line is read once, on the guess that it is upright and in the main recogniser's alphabet. That is
// nearly always so, and then nothing else costs time. What stays unclear is read again on other guesses
// (in a narrower rectangle, upside down, in another script, joined to its neighbours), and the most legible
// reading wins. So the recogniser itself judges orientation and language, and no classifier can turn a page
// that reads well.
#include "vision/page_recognizer.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "model/error.h"
#include "vision/columns.h"
#include "vision/fragments.h"
#include "vision/low_confidence.h"
#include "vision/missed_digits.h"
#include "vision/reread.h"

namespace bifolio::vision {
namespace {

// Another way up or another script has to read this much better, or chance would favour it now and then.
constexpr float kClearGain = 0.1F;
// Of a page's text. A few illegible lines are signatures and logos; more call the guesses into doubt.
constexpr float kTroubleShare = 0.1F;
constexpr float kUpsideDownShare = 0.3F;  // Less than all, since numbers and ideographs still read that way.
constexpr float kGibberish = 0.5F;        // The legibility of one line that is upside down stays below this.
constexpr float kNarrowerCore = 0.8F;     // Of the rectangle's height. A core is always a little narrower.
constexpr std::size_t kTrialLines = 4;

// Characters on their side are closer than this. Upright ones in a table's column are not.
constexpr float kSidewaysPitch = 0.8F;

float mean_legibility(std::span<const TextLine> lines) {
  return std::ranges::fold_left(std::views::transform(lines, &TextLine::legibility), 0.F, std::plus{}) /
         lines.size();
}

std::vector<OrientedRect> rects_of(std::span<const TextLine> lines, int quarters) {
  return {std::from_range,
          std::views::transform(lines, [&](const auto& line) { return line.rect.turned(quarters); })};
}

class PageRecognizer {
 public:
  PageRecognizer(const cv::Mat& picture, const OcrModels& names, Models& models, std::stop_token stop)
      : picture_(picture),
        scripts_(names.scripts),
        models_(models),
        stop_(std::move(stop)),
        recognizer_(&models.recognizer(names.recognizer)) {}

  RecognizedLines run(std::span<const FoundLine> found) {
    lines_ =
        read(found | std::views::transform(&FoundLine::rect) | std::ranges::to<std::vector>(), *recognizer_);
    try_narrower(found);
    if (illegible_share(lines_) > kUpsideDownShare || is_unclear_crop()) try_upside_down();
    const int likely_turns = page_turns();
    join_fragments();
    turn_stray_lines(likely_turns);
    const bool other_script = illegible_share(lines_) > kTroubleShare && try_scripts();
    reread_wider(lines_, picture_, *recognizer_, stop_);
    for (TextLine& line : read(find_missed_digits(lines_, picture_), *recognizer_))
      if (is_clear_number(line)) lines_.push_back(std::move(line));
    const int turns = other_script ? page_turns() : likely_turns;
    std::vector<Notice> notices = drop_low_confidence(lines_, advice_);
    return {std::move(lines_), turns, std::move(notices)};
  }

 private:
  std::vector<TextLine> read(std::span<const OrientedRect> rects, const Recognizer& recognizer) const {
    std::vector<TextLine> lines(rects.size());
    std::vector<cv::Mat> crops(rects.size());
    const auto cut_out = [&](std::size_t i) {
      crops[i] = crop(picture_, rects[i]);
      lines[i] = {rects[i], Ink(crops[i])};
    };
    models_.pool().for_each(rects.size(), cut_out, stop_);
    std::vector<Recognition> recognitions = recognizer.read(crops, 1, stop_);
    for (auto&& [line, recognition] : std::views::zip(lines, recognitions)) {
      line.recognition = std::move(recognition);
      line.legibility = legibility_of(line, recognizer.knows_greek());
    }
    return lines;
  }

  // Gives each of the `lines` the reading of its rectangle, if that is more legible by `gain`, which may be
  // negative.
  void retry(std::span<TextLine* const> lines, std::span<const OrientedRect> rects, float gain) const {
    for (auto&& [current, candidate] : std::views::zip(lines, read(rects, *recognizer_))) {
      if (candidate.legibility > current->legibility + gain) *current = std::move(candidate);
    }
  }

  // Reads the lines that are `wanted` again, turned.
  void retry(const std::function<bool(const TextLine&)>& wanted, int quarters, float gain) {
    std::vector<TextLine*> lines;
    std::vector<OrientedRect> rects;
    for (TextLine& line : lines_ | std::views::filter(wanted)) {
      lines.push_back(&line);
      rects.push_back(line.rect.turned(quarters));
    }
    retry(lines, rects, gain);
  }

  // In a rectangle that is too high for them, letters are too small for the recogniser.
  void try_narrower(std::span<const FoundLine> found) {
    std::vector<TextLine*> lines;
    std::vector<OrientedRect> rects;
    for (auto&& [line, place] : std::views::zip(lines_, found)) {
      if (line.legibility >= kReadable + kClearGain || place.core.height > kNarrowerCore * line.rect.height)
        continue;
      lines.push_back(&line);
      rects.push_back(place.core);
    }
    retry(lines, rects, kClearGain / 2);
  }

  // Many digits read as well upside down, so on a page that is, every line prefers its new reading.
  void retry_all(int quarters) {
    retry([](const TextLine&) { return true; }, quarters, quarters == 0 ? 0 : -kClearGain);
  }

  // The longest few of the lines that are `wanted`.
  std::vector<TextLine> sample(const std::function<bool(const TextLine&)>& wanted) const {
    std::vector<TextLine> chosen(std::from_range, lines_ | std::views::filter(wanted));
    std::ranges::stable_sort(chosen, std::greater{},
                             [](const TextLine& line) { return line.rect.elongation(); });
    chosen.resize(std::min(chosen.size(), kTrialLines));
    return chosen;
  }

  // A few characters may half read upside down, with no long line to show it.
  bool is_unclear_crop() const {
    return !lines_.empty() && lines_.size() <= kTrialLines && mean_legibility(lines_) < kClear;
  }

  // A page is upside down only if its longest lines are, whether or not they read well as they lie.
  void try_upside_down() {
    const std::vector<TextLine> trial = is_unclear_crop() ? lines_ : sample(&TextLine::is_phrase);
    const float flipped = mean_legibility(read(rects_of(trial, 2), *recognizer_));
    upside_down_ = flipped > std::max(kReadable, mean_legibility(trial) + kClearGain);
    if (upside_down_) retry_all(2);
  }

  bool try_scripts() {
    const std::vector<TextLine> trial = sample(&TextLine::is_illegible_phrase);
    const Recognizer* const first = recognizer_;
    float best = kReadable + kClearGain;
    int best_turn = 0;
    for (const std::string& name : scripts_) {
      if (best >= kClear) break;
      const Recognizer* candidate = find_recognizer(name);
      for (int quarters = 0; candidate != nullptr && quarters <= 2 && best < kClear; quarters += 2) {
        const float legibility = mean_legibility(read(rects_of(trial, quarters), *candidate));
        if (legibility <= best) continue;
        best = legibility;
        best_turn = quarters;
        recognizer_ = candidate;
      }
    }
    if (recognizer_ == first) return false;
    advice_ = kLookAdvice;
    retry_all(best_turn);
    return true;
  }

  const Recognizer* find_recognizer(const std::string& name) {
    try {
      return &models_.recognizer(name);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unavailable) throw;
      advice_ =
          "The models for other scripts are not all available: run `bifolio models pull --language "
          "CODE`, or put them in the folder that BIFOLIO_MODELS names.";
      return nullptr;
    }
  }

  // The way that most of the legible text runs.
  int page_turns() const {
    const auto counts = [](const TextLine& line) { return line.is_phrase() && line.legibility >= kReadable; };
    std::array<std::size_t, 4> glyphs{};
    for (const TextLine& line : lines_ | std::views::filter(counts)) {
      glyphs[quarter_turns(line.rect.angle)] += line.recognition.glyphs.size();
    }
    if (std::ranges::max(glyphs) == 0) return upside_down_ ? 2 : 0;
    const int turns = std::ranges::max_element(glyphs) - glyphs.begin();
    if (turns % 2 == 0) return turns;
    const auto runs_along = [&](const TextLine& line) {
      return counts(line) && quarter_turns(line.rect.angle) == turns;
    };
    return are_columns(sample(runs_along), picture_, *recognizer_) ? turns - 1 : turns;
  }

  void join_fragments() {
    std::vector<Stack> stacks = find_stacks(rects_of(lines_, 0));
    std::erase_if(stacks, [&](const Stack& stack) {
      return std::ranges::all_of(stack.members, [&](std::size_t id) {
        return lines_[id].legibility >= kClear && !lines_[id].is_phrase();
      });
    });
    std::vector<OrientedRect> both_ways;
    for (const Stack& stack : stacks) both_ways.append_range(std::array{stack.whole, stack.whole.turned(2)});
    const std::vector<TextLine> wholes = read(both_ways, *recognizer_);
    for (std::size_t i = 0; i < stacks.size(); ++i) {
      const TextLine& whole = std::ranges::max(wholes[2 * i], wholes[2 * i + 1], {}, &TextLine::legibility);
      if (whole.legibility < kClear || whole.pitch() > kSidewaysPitch) continue;
      for (const std::size_t id : stacks[i].members) lines_[id] = {};
      lines_[stacks[i].members.front()] = whole;
    }
    std::erase_if(lines_, [](const TextLine& line) { return line.rect.length == 0; });
  }

  // A short rectangle is probably as upright as its page, whatever its shape. A long one that runs across the
  // page, such as a stamp in the margin, is as likely to run up as down.
  void turn_stray_lines(int turns) {
    const auto away_of = [&](const TextLine& line) { return (quarter_turns(line.rect.angle) - turns) & 3; };
    for (const int away : {1, 2, 3}) {
      retry([&](const auto& line) { return !line.is_phrase() && away_of(line) == away; }, -away, -kClearGain);
    }
    const auto may_be_reversed = [&](const TextLine& line) {
      return line.is_phrase() && line.legibility < (away_of(line) == 0 ? kGibberish : kClear);
    };
    retry(may_be_reversed, 2, 2 * kClearGain);
  }

  static constexpr std::string_view kLookAdvice = "View the page to see what is missing.";

  const cv::Mat& picture_;
  const std::vector<std::string>& scripts_;
  Models& models_;
  std::stop_token stop_;
  const Recognizer* recognizer_;
  std::vector<TextLine> lines_;
  bool upside_down_ = false;
  std::string_view advice_ = scripts_.empty() ? "The language \"auto\" tries other scripts." : kLookAdvice;
};

}  // namespace

RecognizedLines recognize_lines(const cv::Mat& picture, std::span<const FoundLine> found,
                                const OcrModels& names, Models& models, const std::stop_token& stop) {
  return PageRecognizer(picture, names, models, stop).run(found);
}

}  // namespace bifolio::vision
