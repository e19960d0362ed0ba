// For every 8 pixels of a line, the network scores each class: a blank, the characters of the alphabet, and a
// space. The text is the best class of each step, with repeats merged and blanks dropped.
#include "vision/decoder.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

// A class this far below the best logit has no probability worth adding up.
constexpr float kNegligibleLogit = 8;
constexpr float kNotableOdds = 0.1F;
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

// A space that loses to a character at step `t` may lie on either side of it. If one is read in a step beside
// it, this is only the edge of that one.
float space_odds_at(std::span<const Step> steps, std::size_t t) {
  const auto is_space = [&](std::size_t other) {
    return other < steps.size() && steps[other].space_odds >= 1;
  };
  return steps[t].is_character() && (is_space(t - 1) || is_space(t + 1)) ? 0 : steps[t].space_odds;
}

}  // namespace

std::vector<Glyph> decode(std::span<const float> scores, bool logits, std::span<const std::string> alphabet,
                          float width) {
  const std::size_t classes = alphabet.size() + 2;
  std::vector<Step> steps(scores.size() / classes);
  for (std::size_t t = 0; t < steps.size(); ++t)
    steps[t] = judge(scores.subspan(t * classes, classes), logits);

  const float step_width = width / steps.size();
  std::vector<Glyph> glyphs;
  float space_odds = 0, omission = 0;  // Since the last glyph.
  for (std::size_t t = 0; t < steps.size(); ++t) {
    const Step& step = steps[t];
    space_odds = std::max(space_odds, space_odds_at(steps, t));
    if (!step.is_character()) {
      omission = std::max(omission, chance_of_omission(steps, t));
    } else if (const std::string& text = alphabet[step.character - 1]; trimmed(text).empty()) {
      space_odds = 1;
    } else if (t > 0 && steps[t - 1].is_character() && steps[t - 1].character == step.character) {
      glyphs.back().confidence = std::max(glyphs.back().confidence, (1 - omission) / step.total_odds);
      glyphs.back().x += step_width / 2;
    } else {
      const float x = (t + 0.5F) * step_width;
      glyphs.push_back({text, x, (1 - omission) / step.total_odds, space_odds, step_width});
      space_odds = space_odds_at(steps, t);
      omission = 0;
    }
  }
  return glyphs;
}

}  // namespace bifolio::vision
