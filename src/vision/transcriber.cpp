// Every line is read once, on the guess that it is upright and in the main recogniser's alphabet. That is
// nearly always so, and then nothing else costs time. What stays illegible is read again on other guesses
// (upside down, at its full width, in another script), and the most legible reading wins. So the recogniser
// itself judges orientation and language, and no classifier can turn a page that reads well as it is.
#include "vision/transcriber.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <opencv2/core.hpp>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

// Levels of legibility.
constexpr float kClear = 0.9F;      // Seldom more than a character is wrong.
constexpr float kReadable = 0.65F;  // Below it, most words are wrong.
// Another way up or another script has to read this much better, or chance would favour it now and then.
constexpr float kClearGain = 0.1F;

constexpr float kSureDigit = 0.8F;
constexpr float kSureGlyph = 0.5F;
// In heights of the strip, as the network sees it. Closer glyphs leave no step for the blank that keeps a
// doubled letter or digit apart.
constexpr float kCrowdedPitch = 0.22F;
constexpr float kWidening = 1.35F;

constexpr float kPhrase = 2.5F;  // In heights. A shorter strip may be a lone character, or a speck.
// Of a page's text. A few illegible lines are signatures and logos; more call the page's guesses in doubt.
constexpr float kTroubleShare = 0.25F;
constexpr std::size_t kTrialLines = 5;

using Ids = std::vector<std::size_t>;

float legibility_of(const TextLine& line) {
  const float reach = kGlyphReach * line.strip.height;
  float explained = 0, done = 0;
  for (const Glyph& glyph : line.reading.glyphs) {
    explained += line.ink.amount({std::max(done, glyph.x - reach), glyph.x + reach});
    done = glyph.x + reach;
  }
  const float all = line.ink.amount({0, 1.F * line.strip.length});
  return line.reading.confidence() * (all > 0 ? explained / all : 1);
}

bool is_phrase(const TextLine& line) { return line.strip.elongation() >= kPhrase; }
bool is_unclear_phrase(const TextLine& line) { return is_phrase(line) && line.legibility < kClear; }

bool has_weak_glyph(const TextLine& line) {
  return std::ranges::any_of(line.reading.glyphs, [](const Glyph& glyph) {
    return glyph.confidence < (is_digit(first_code_point(glyph.text)) ? kSureDigit : kSureGlyph);
  });
}

bool is_crowded(const TextLine& line, float squeeze) {
  const std::vector<Glyph>& glyphs = line.reading.glyphs;
  if (glyphs.size() < 2) return false;
  const float pitch = (glyphs.back().x - glyphs.front().x) / (line.reading.glyphs.size() - 1);
  return pitch * squeeze < kCrowdedPitch * line.strip.height;
}

// The characters of a line, each turned a quarter clockwise where it stands.
cv::Mat with_glyphs_turned(const cv::Mat& line, const Reading& reading) {
  const float side = std::min<float>(line.rows, 1.F * line.cols / reading.glyphs.size());
  std::vector<cv::Mat> cells;
  for (const Glyph& glyph : reading.glyphs) {
    cells.push_back(crop(line, {{glyph.x, line.rows / 2.F}, cvCeil(side), cvCeil(side), -90}));
  }
  cv::Mat joined;
  cv::hconcat(cells, joined);
  return joined;
}

class Transcriber {
 public:
  Transcriber(const cv::Mat& picture, const Recognition& recognition, Models& models, std::stop_token stop)
      : picture_(picture),
        recognition_(recognition),
        models_(models),
        stop_(std::move(stop)),
        recognizer_(&models.recognizer(recognition.recognizer)) {}

  Transcript run(std::span<const Strip> strips) {
    lines_ = read(strips, *recognizer_, recognition_.squeeze);
    if (is_in_trouble()) try_upside_down();
    if (is_in_trouble()) try_scripts();
    const int turns = page_turns();
    turn_stray_lines(turns);
    look_again();
    return sift(turns);
  }

 private:
  std::vector<TextLine> read(std::span<const Strip> strips, const Recognizer& recognizer,
                             float squeeze) const {
    std::vector<TextLine> lines(strips.size());
    std::vector<cv::Mat> crops(strips.size());
    models_.cores().for_each(
        strips.size(),
        [&](std::size_t i) {
          crops[i] = crop(picture_, strips[i]);
          lines[i] = {strips[i], Ink(crops[i])};
        },
        stop_);
    std::vector<Reading> readings = recognizer.read(crops, squeeze, stop_);
    for (auto&& [line, reading] : std::views::zip(lines, readings)) {
      line.reading = std::move(reading);
      line.legibility = legibility_of(line);
    }
    return lines;
  }

  template <class Predicate>
  Ids select(const Predicate& wanted) const {
    Ids ids;
    for (std::size_t id = 0; id < lines_.size(); ++id) {
      if (wanted(lines_[id])) ids.push_back(id);
    }
    return ids;
  }

  std::vector<Strip> turned(const Ids& ids, int quarters) const {
    return {std::from_range,
            std::views::transform(ids, [&](auto id) { return lines_[id].strip.turned(quarters); })};
  }

  // Puts each rival in the place of its line if it is more legible by `gain`, which may be negative.
  void challenge(const Ids& ids, std::vector<TextLine> rivals, float gain) {
    for (auto&& [id, rival] : std::views::zip(ids, rivals)) {
      if (rival.legibility > lines_[id].legibility + gain) lines_[id] = std::move(rival);
    }
  }

  bool is_in_trouble() const {
    float all = 0, unclear = 0;
    for (const TextLine& line : lines_) {
      all += line.strip.elongation();
      if (is_unclear_phrase(line)) unclear += line.strip.elongation();
    }
    return unclear > kTroubleShare * all;
  }

  // The longest of the unclear lines.
  Ids trial_lines() const {
    Ids ids = select(is_unclear_phrase);
    std::ranges::stable_sort(ids, std::greater{}, [&](auto id) { return lines_[id].strip.elongation(); });
    ids.resize(std::min(ids.size(), kTrialLines));
    return ids;
  }

  static float mean_legibility(std::ranges::sized_range auto&& lines) {
    float sum = 0;
    for (const TextLine& line : lines) sum += line.legibility;
    return sum / std::ranges::size(lines);
  }

  float mean_legibility_of(const Ids& ids) const {
    return mean_legibility(
        std::views::transform(ids, [&](auto id) -> const TextLine& { return lines_[id]; }));
  }

  // Many digits read as well upside down, so on a page that is, every line prefers its new reading.
  void read_all_again(int quarters) {
    const Ids all = select([](const TextLine&) { return true; });
    challenge(all, read(turned(all, quarters), *recognizer_, recognition_.squeeze),
              quarters == 0 ? 0 : -kClearGain);
  }

  void try_upside_down() {
    const Ids trial = trial_lines();
    const float flipped = mean_legibility(read(turned(trial, 2), *recognizer_, recognition_.squeeze));
    if (flipped > std::max<float>(kReadable, mean_legibility_of(trial) + kClearGain)) read_all_again(2);
  }

  void try_scripts() {
    const Ids trial = trial_lines();
    float best = std::max<float>(kReadable, mean_legibility_of(trial) + kClearGain);
    std::optional<int> best_turn;
    for (const std::string& name : recognition_.scripts) {
      const Recognizer* candidate = find_recognizer(name);
      for (const int quarters : {0, 2}) {
        if (candidate == nullptr || (best_turn && best >= kClear)) break;
        const float legibility = mean_legibility(read(turned(trial, quarters), *candidate, 1));
        if (legibility > best) best = legibility, best_turn = quarters, recognizer_ = candidate;
      }
      if (best_turn && best >= kClear) break;
    }
    if (!best_turn) return;
    recognition_.squeeze = 1;
    read_all_again(*best_turn);
  }

  const Recognizer* find_recognizer(const std::string& name) {
    try {
      return &models_.recognizer(name);
    } catch (const Error& error) {
      if (error.fault() != Fault::unavailable) throw;
      lacks_scripts_ = true;
      return nullptr;
    }
  }

  // Columns of ideographs and a horizontal line of them on its side give the same strip, and the recogniser
  // reads both. It does not read characters that are turned clockwise, which tells the two apart.
  bool is_set_in_columns(const Ids& ids) const {
    const auto is_ideograph = [](const Glyph& glyph) { return is_unspaced(first_code_point(glyph.text)); };
    std::vector<cv::Mat> turned_lines;
    for (const std::size_t id : ids) {
      const TextLine& line = lines_[id];
      if (2 * std::ranges::count_if(line.reading.glyphs, is_ideograph) <= line.reading.glyphs.size())
        continue;
      turned_lines.push_back(with_glyphs_turned(crop(picture_, line.strip), line.reading));
    }
    if (2 * turned_lines.size() < ids.size()) return false;
    float confident = 0, expected = 0;
    for (const auto& [line, reading] :
         std::views::zip(turned_lines, recognizer_->read(turned_lines, 1, stop_))) {
      confident += reading.confidence() * reading.glyphs.size();
      expected += 1.F * line.cols / line.rows;
    }
    return confident > kReadable * expected;
  }

  // The way that most of the legible text runs.
  int page_turns() const {
    std::array<float, 4> text{};
    for (const TextLine& line : lines_) {
      if (line.legibility >= kReadable)
        text[quarter_turns(line.strip.angle)] += line.reading.glyphs.size() * is_phrase(line);
    }
    const int turns = std::ranges::max_element(text) - text.begin();
    if (turns % 2 == 0) return turns;
    Ids along = select([&](const TextLine& line) {
      return is_phrase(line) && line.legibility >= kReadable && quarter_turns(line.strip.angle) == turns;
    });
    std::ranges::stable_sort(along, std::greater{}, [&](auto id) { return lines_[id].legibility; });
    along.resize(std::min(along.size(), kTrialLines));
    return is_set_in_columns(along) ? turns - 1 : turns;
  }

  // A short strip is probably as upright as its page, whatever its shape. A long one that runs across the
  // page, such as a stamp in the margin, is as likely to run up as down.
  void turn_stray_lines(int turns) {
    const auto lies_at = [&](const TextLine& line, int away) {
      return ((quarter_turns(line.strip.angle) - turns) & 3) == away;
    };
    for (const int away : {1, 2, 3}) {
      const Ids ids = select([&](const TextLine& line) { return !is_phrase(line) && lies_at(line, away); });
      challenge(ids, read(turned(ids, -away), *recognizer_, 1), -kClearGain);
    }
    const Ids ids = select([&](const TextLine& line) {
      return is_phrase(line) && line.legibility < (lies_at(line, 0) ? kReadable : kClear);
    });
    challenge(ids, read(turned(ids, 2), *recognizer_, recognition_.squeeze), kClearGain);
  }

  void look_again() {
    const float squeeze = recognition_.squeeze;
    const Ids ids = select([&](const TextLine& line) {
      return line.legibility > kReadable / 2 && (has_weak_glyph(line) || is_crowded(line, squeeze));
    });
    challenge(ids, read(turned(ids, 0), *recognizer_, squeeze * kWidening), 0);
  }

  Transcript sift(int turns) {
    Transcript transcript{.turns = turns};
    int illegible = 0, doubtful = 0;
    for (TextLine& line : lines_) {
      if (line.legibility < kReadable) {
        illegible += is_phrase(line);
        continue;
      }
      doubtful += line.legibility < kClear;
      transcript.lines.push_back(std::move(line));
    }
    return transcript;
  }

  const cv::Mat& picture_;
  Recognition recognition_;
  Models& models_;
  std::stop_token stop_;
  const Recognizer* recognizer_;
  std::vector<TextLine> lines_;
  bool lacks_scripts_ = false;
};

}  // namespace

Transcript transcribe(const cv::Mat& picture, std::span<const Strip> strips, const Recognition& recognition,
                      Models& models, const std::stop_token& stop) {
  return Transcriber(picture, recognition, models, stop).run(strips);
}

}  // namespace bifolio::vision
