#include "layout/math/scanned/levels.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/math/atom.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

using tex::Role;

// In ems.
constexpr float kScriptSize = 0.7f;
constexpr float kLevel = 0.075f, kSignLevel = 0.12f;  // Between baselines that are one.
constexpr float kLeastDrop = 0.13f, kMostDrop = 0.42f, kLeastRise = 0.24f, kMostRise = 0.62f;
constexpr float kTouching = 0.22f, kLetterReach = 1.2f, kSignReach = 0.75f;
constexpr float kSmallLetter = 0.53f;  // Its height, at most.
constexpr float kLimitGap = 0.4f;
constexpr float kBarReach = 0.7f;
constexpr float kCommaHead = 0.11f;  // Above the baseline.

bool is_operand(const Run& symbol) {
  const Role role = role_of(symbol);
  return (role == Role::letter || role == Role::digit) && !is_accent(symbol);
}

bool is_dot(const Run& symbol) { return symbol.text == "." || symbol.text == "·"; }

bool is_term_of_fraction(const Run& symbol, const Run& neighbour, const Symbols& symbols, float em) {
  return std::ranges::any_of(symbols, [&](const Run& bar) {
    const auto covers = [&](const Run& term) { return x_overlap(bar.box, term.box) > term.box.width() / 2; };
    return y_overlap(bar.box, symbol.box) > -kBarReach * em && covers(symbol) != covers(neighbour) &&
           is_bar(bar);
  });
}

void settle_operand(Run& symbol, std::span<const Run> earlier, const Symbols& symbols, float em) {
  const Run *level = nullptr, *base = nullptr;
  for (const Run& other : earlier) {
    const float gap = (symbol.box.left - other.box.right) / em,
                drop = (symbol.baseline - other.baseline) / em;
    if (gap > kLetterReach || std::abs(drop) > kMostRise ||
        !(is_operand(other) || (other.text == ")" && !is_stretchy(other))))
      continue;
    if (std::abs(drop) < kLevel) {
      if (gap < kTouching || other.size < em) level = &other;
    } else if (gap < kTouching && other.size == em &&
               ((drop > kLeastDrop && drop < kMostDrop) || drop < -kLeastRise)) {
      base = &other;
    }
  }
  if (level && level->size == em && symbol.size < em && role_of(symbol) == Role::digit &&
      role_of(*level) == Role::letter) {
    symbol.baseline =
        level->baseline +
        2 * kLevel * em;  // No factor follows a letter, and old print lowers its indices little.
  } else if (level && !is_term_of_fraction(symbol, *level, symbols, em)) {
    symbol.size = level->size;
  } else if (base && symbol.size == em &&
             symbol.box.height() < std::max(base->box.height(), kScriptSize * em) &&
             !is_term_of_fraction(symbol, *base, symbols, em)) {
    symbol.size = kScriptSize * em;
  }
}

// These letters differ from their capitals only in height, so a small one may pass for a capital in a script.
// No script stands on the baseline of a full-sized letter that follows it.
void settle_case(Run& symbol, std::span<const Run> later, const Symbols& symbols, float em) {
  constexpr std::u32string_view kSmall = U"𝑐𝑜𝑠𝑢𝑣𝑤𝑥𝑧cosvwxz", kCapitals = U"𝐶𝑂𝑆𝑈𝑉𝑊𝑋𝑍COSVWXZ";
  const std::size_t at = kCapitals.find(to_utf32(symbol.text));
  if (at == kCapitals.npos) return;
  const auto is_level = [&](const Run& other) {
    return other.size == em && other.box.left - symbol.box.right < 2 * kLetterReach * em &&
           is_operand(other) && std::abs(other.baseline - symbol.baseline) < kLevel * em &&
           !is_term_of_fraction(symbol, other, symbols, em);
  };
  if (std::ranges::any_of(later, is_level)) symbol.size = em;
  if (symbol.box.height() < kSmallLetter * symbol.size) symbol.text = to_utf8(kSmall.substr(at, 1));
}

bool is_limit(const Run& symbol, const Symbols& symbols, float em) {
  return std::ranges::any_of(symbols, [&](const Run& sign) {
    const float gap = -y_overlap(sign.box, symbol.box) / em;
    return gap > 0 && gap < kLimitGap && x_overlap(sign.box, symbol.box) > symbol.box.width() / 2 &&
           sign.box.height() > kLetterReach * em && role_of(sign) == Role::big;
  });
}

// Where the baseline is, if the sign has this size.
float baseline_of(const Run& sign, float size) {
  if (sign.text == ".") return sign.box.bottom;
  if (sign.text == ",") return sign.box.top + kCommaHead * size;
  return sign.box.center().y + kAxisHeight * size;
}

void settle_sign(Run& sign, const Symbols& symbols, float em) {
  const std::string first_reading = sign.text;
  float least = INFINITY;
  Run trial = sign;
  for (const Run& operand : symbols) {
    const float gap = -x_overlap(operand.box, trial.box) / em;
    if (gap > (is_dot(sign) ? 2 : 1) * kSignReach || y_overlap(operand.box, trial.box) < -em / 4 ||
        !is_operand(operand))
      continue;
    for (const std::string& reading :
         is_dot(sign) ? std::vector<std::string>{".", "·"} : std::vector{first_reading}) {
      trial.text = reading;
      const float off = std::abs(baseline_of(trial, operand.size) - operand.baseline) / operand.size;
      const float misfit = off / kSignLevel + gap + (operand.size != trial.size) / 2.f;
      if (off > kSignLevel || misfit >= least) continue;
      least = misfit;
      sign.text = reading;
      sign.size = operand.size;
      sign.baseline = operand.baseline;
    }
  }
}

// It stands where a prime on the denominator would.
bool is_comma_after_fraction(const Run& mark, const Symbols& symbols, float em) {
  return (mark.text == "′" || mark.text == "’") && std::ranges::any_of(symbols, [&](const Run& bar) {
           const float drop = baseline_of({.text = ",", .box = mark.box}, em) - bar.box.center().y -
                              kAxisHeight * em,
                       gap = mark.box.left - bar.box.right;
           return is_bar(bar) && gap > 0 && gap < kSignReach * em && std::abs(drop) < 2 * kSignLevel * em;
         });
}

}  // namespace

void settle_levels(Symbols& symbols, float em) {
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (!is_operand(symbols[i])) continue;
    settle_operand(symbols[i], std::span(symbols).first(i), symbols, em);
    settle_case(symbols[i], std::span(symbols).subspan(i + 1), symbols, em);
    if (is_limit(symbols[i], symbols, em)) symbols[i].size = std::min(symbols[i].size, kScriptSize * em);
  }
  for (Run& symbol : symbols) {
    if (is_comma_after_fraction(symbol, symbols, em))
      symbol = {.text = ",",
                .box = symbol.box,
                .baseline = symbol.box.top + kCommaHead * em,
                .size = em,
                .confidence = symbol.confidence};
    const Role role = role_of(symbol);
    const bool is_on_axis = role == Role::binary || role == Role::relation || is_bracket(symbol);
    if ((is_on_axis || is_dot(symbol) || symbol.text == ",") && !is_stretchy(symbol))
      settle_sign(symbol, symbols, em);
  }
}

}  // namespace bifolio::layout
