// Every line is read once, on the guess that it is upright and in the main recogniser's alphabet. That is
// nearly always so, and then nothing else costs time. What stays unclear is read again on other guesses
// (in a narrower strip, upside down, in another script, joined to its neighbours), and the most legible
// reading wins. So the recogniser itself judges orientation and language, and no classifier can turn a page
// that reads well.
#include "vision/transcriber.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "model/error.h"
#include "vision/columns.h"
#include "vision/doubts.h"
#include "vision/fragments.h"
#include "vision/second_look.h"
#include "vision/vacancies.h"

namespace bifolio::vision {
namespace {

// Another way up or another script has to read this much better, or chance would favour it now and then.
constexpr float kClearGain = 0.1F;
// Of a page's text. A few illegible lines are signatures and logos; more call the guesses into doubt.
constexpr float kTroubleShare = 0.1F;
constexpr float kUpsideDownShare = 0.3F;  // Less than all, since numbers and ideographs still read that way.
constexpr float kGibberish = 0.5F;        // The legibility of one line that is upside down stays below this.
constexpr float kNarrowerCore = 0.8F;     // Of the strip's height. A core is always a little narrower.
constexpr std::size_t kTrialLines = 4;

// Characters on their side are closer than this. Upright ones in a table's column are not.
constexpr float kSidewaysPitch = 0.8F;

float mean_legibility(std::span<const TextLine> lines) {
  return std::ranges::fold_left(std::views::transform(lines, &TextLine::legibility), 0.F, std::plus{}) /
         lines.size();
}

std::vector<Strip> strips_of(std::span<const TextLine> lines, int quarters) {
  return {std::from_range,
          std::views::transform(lines, [&](const auto& line) { return line.strip.turned(quarters); })};
}

class Transcriber {
 public:
  Transcriber(const cv::Mat& picture, const OcrModels& names, Models& models, std::stop_token stop)
      : picture_(picture),
        scripts_(names.scripts),
        models_(models),
        stop_(std::move(stop)),
        recognizer_(&models.recognizer(names.recognizer)) {}

  Transcript run(std::span<const FoundLine> found) {
    lines_ =
        read(found | std::views::transform(&FoundLine::strip) | std::ranges::to<std::vector>(), *recognizer_);
    try_cores(found);
    if (illegible_share(lines_) > kUpsideDownShare) try_upside_down();
    const int likely_turns = page_turns();
    join_fragments();
    turn_stray_lines(likely_turns);
    const bool other_script = illegible_share(lines_) > kTroubleShare && try_scripts();
    look_again(lines_, picture_, *recognizer_, stop_);
    for (TextLine& line : read(find_vacancies(lines_, picture_), *recognizer_))
      if (fills_vacancy(line)) lines_.push_back(std::move(line));
    const int turns = other_script ? page_turns() : likely_turns;
    std::vector<Notice> notices = sift(lines_, advice_);
    return {std::move(lines_), turns, std::move(notices)};
  }

 private:
  std::vector<TextLine> read(std::span<const Strip> strips, const Recognizer& recognizer) const {
    std::vector<TextLine> lines(strips.size());
    std::vector<cv::Mat> crops(strips.size());
    const auto cut_out = [&](std::size_t i) {
      crops[i] = crop(picture_, strips[i]);
      lines[i] = {strips[i], Ink(crops[i])};
    };
    models_.cores().for_each(strips.size(), cut_out, stop_);
    std::vector<Reading> readings = recognizer.read(crops, 1, stop_);
    for (auto&& [line, reading] : std::views::zip(lines, readings)) {
      line.reading = std::move(reading);
      line.legibility = legibility_of(line, recognizer.knows_greek());
    }
    return lines;
  }

  // Gives each of the `holders` the reading of its strip, if that is more legible by `gain`, which may be
  // negative.
  void challenge(std::span<TextLine* const> holders, std::span<const Strip> strips, float gain) const {
    for (auto&& [holder, rival] : std::views::zip(holders, read(strips, *recognizer_))) {
      if (rival.legibility > holder->legibility + gain) *holder = std::move(rival);
    }
  }

  // Reads the lines that are `wanted` again, turned.
  void challenge(const std::function<bool(const TextLine&)>& wanted, int quarters, float gain) {
    std::vector<TextLine*> holders;
    std::vector<Strip> strips;
    for (TextLine& line : lines_ | std::views::filter(wanted)) {
      holders.push_back(&line);
      strips.push_back(line.strip.turned(quarters));
    }
    challenge(holders, strips, gain);
  }

  // In a strip that is too high for them, letters are too small for the recogniser.
  void try_cores(std::span<const FoundLine> found) {
    std::vector<TextLine*> holders;
    std::vector<Strip> cores;
    for (auto&& [line, place] : std::views::zip(lines_, found)) {
      if (line.legibility >= kReadable + kClearGain || place.core.height > kNarrowerCore * line.strip.height)
        continue;
      holders.push_back(&line);
      cores.push_back(place.core);
    }
    challenge(holders, cores, kClearGain / 2);
  }

  // Many digits read as well upside down, so on a page that is, every line prefers its new reading.
  void challenge_all(int quarters) {
    challenge([](const TextLine&) { return true; }, quarters, quarters == 0 ? 0 : -kClearGain);
  }

  // The longest few of the lines that are `wanted`.
  std::vector<TextLine> sample(const std::function<bool(const TextLine&)>& wanted) const {
    std::vector<TextLine> chosen(std::from_range, lines_ | std::views::filter(wanted));
    std::ranges::stable_sort(chosen, std::greater{},
                             [](const TextLine& line) { return line.strip.elongation(); });
    chosen.resize(std::min(chosen.size(), kTrialLines));
    return chosen;
  }

  // A page is upside down only if its longest lines are, whether or not they read well as they lie.
  void try_upside_down() {
    const std::vector<TextLine> trial = sample(&TextLine::is_phrase);
    const float flipped = mean_legibility(read(strips_of(trial, 2), *recognizer_));
    if (flipped > std::max(kReadable, mean_legibility(trial) + kClearGain)) challenge_all(2);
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
        const float legibility = mean_legibility(read(strips_of(trial, quarters), *candidate));
        if (legibility <= best) continue;
        best = legibility;
        best_turn = quarters;
        recognizer_ = candidate;
      }
    }
    if (recognizer_ == first) return false;
    advice_ = kLookAdvice;
    challenge_all(best_turn);
    return true;
  }

  const Recognizer* find_recognizer(const std::string& name) {
    try {
      return &models_.recognizer(name);
    } catch (const Error& error) {
      if (error.fault() != Fault::unavailable) throw;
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
      glyphs[quarter_turns(line.strip.angle)] += line.reading.glyphs.size();
    }
    const int turns = std::ranges::max_element(glyphs) - glyphs.begin();
    if (turns % 2 == 0) return turns;
    const auto runs_along = [&](const TextLine& line) {
      return counts(line) && quarter_turns(line.strip.angle) == turns;
    };
    return are_columns(sample(runs_along), picture_, *recognizer_) ? turns - 1 : turns;
  }

  void join_fragments() {
    std::vector<Stack> stacks = find_stacks(strips_of(lines_, 0));
    std::erase_if(stacks, [&](const Stack& stack) {
      return std::ranges::all_of(stack.members, [&](std::size_t id) {
        return lines_[id].legibility >= kClear && !lines_[id].is_phrase();
      });
    });
    std::vector<Strip> both_ways;
    for (const Stack& stack : stacks) both_ways.append_range(std::array{stack.whole, stack.whole.turned(2)});
    const std::vector<TextLine> wholes = read(both_ways, *recognizer_);
    for (std::size_t i = 0; i < stacks.size(); ++i) {
      const TextLine& whole = std::ranges::max(wholes[2 * i], wholes[2 * i + 1], {}, &TextLine::legibility);
      if (whole.legibility < kClear || whole.pitch() > kSidewaysPitch) continue;
      for (const std::size_t id : stacks[i].members) lines_[id] = {};
      lines_[stacks[i].members.front()] = whole;
    }
    std::erase_if(lines_, [](const TextLine& line) { return line.strip.length == 0; });
  }

  // A short strip is probably as upright as its page, whatever its shape. A long one that runs across the
  // page, such as a stamp in the margin, is as likely to run up as down.
  void turn_stray_lines(int turns) {
    const auto away_of = [&](const TextLine& line) { return (quarter_turns(line.strip.angle) - turns) & 3; };
    for (const int away : {1, 2, 3}) {
      challenge([&](const auto& line) { return !line.is_phrase() && away_of(line) == away; }, -away,
                -kClearGain);
    }
    const auto may_be_reversed = [&](const TextLine& line) {
      return line.is_phrase() && line.legibility < (away_of(line) == 0 ? kGibberish : kClear);
    };
    challenge(may_be_reversed, 2, 2 * kClearGain);
  }

  static constexpr std::string_view kLookAdvice = "View the page to see what is missing.";

  const cv::Mat& picture_;
  const std::vector<std::string>& scripts_;
  Models& models_;
  std::stop_token stop_;
  const Recognizer* recognizer_;
  std::vector<TextLine> lines_;
  std::string_view advice_ = scripts_.empty() ? "The language \"auto\" tries other scripts." : kLookAdvice;
};

}  // namespace

Transcript transcribe(const cv::Mat& picture, std::span<const FoundLine> found, const OcrModels& names,
                      Models& models, const std::stop_token& stop) {
  return Transcriber(picture, names, models, stop).run(found);
}

}  // namespace bifolio::vision
