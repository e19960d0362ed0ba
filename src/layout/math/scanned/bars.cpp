#include "layout/math/scanned/bars.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/words.h"
#include "model/scanned_math.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

// In ems.
constexpr float kCrack = 0.18f;  // Two fractions stand a little further apart.
constexpr float kLevel = 0.09f, kEqualsGap = 0.3f;
constexpr float kTermGap = 0.42f;
constexpr float kRadicalSlack = 0.5f;
constexpr float kLongBar = 3;

constexpr float kCoveredShare = 0.4f;

const std::string kBar = to_utf8(std::u32string(1, kBarSymbol));

bool is_dash(const Run& symbol) { return is_bar(symbol) || is_one_of(symbol.text, U"−—-¯"); }

bool has_term(const Run& dash, const Symbols& symbols, bool below, float em) {
  return std::ranges::any_of(symbols, [&](const Run& term) {
    const float gap = below ? term.box.top - dash.box.center().y : dash.box.center().y - term.box.bottom;
    return gap > 0 && gap < kTermGap * em && x_overlap(term.box, dash.box) > term.box.width() / 2 &&
           !is_dash(term);
  });
}

bool is_bar_of(const Run& radical, const Run& dash, float em) {
  return dash.box.left > radical.box.center().x &&
         std::abs(dash.box.left - radical.box.right) < kRadicalSlack * em &&
         std::abs(dash.box.center().y - radical.box.top) < kRadicalSlack * em && is_dash(dash);
}

// Nothing stands over or under the gap between two fractions.
bool is_crack(const Run& left, const Run& right, const Symbols& symbols, float em) {
  const float gap = right.box.left - left.box.right;
  const Point middle{left.box.right + gap / 2, left.box.center().y};
  const auto spans = [&](const Run& term) {
    return !is_stretchy(term) && term.box.grown(0, kTermGap * em).contains(middle);
  };
  return gap < kCrack * em || (gap < kRadicalSlack * em && std::ranges::any_of(symbols, spans));
}

void join_pieces(Symbols& symbols, float em) {
  for (auto bar = symbols.begin(); bar != symbols.end(); ++bar) {
    if (!is_dash(*bar)) continue;
    const auto is_piece = [&](const Run& dash) { return is_bar(dash) || has_term(dash, symbols, true, em); };
    for (Run& next : std::ranges::subrange(bar + 1, symbols.end()) | std::views::filter(is_dash)) {
      const float drop = std::abs(next.box.center().y - bar->box.center().y) / em;
      const bool is_equals = bar->text == "−" && next.text == "−" && drop < kEqualsGap &&
                             x_overlap(next.box, bar->box) > bar->box.width() / 2;
      if (!is_equals && (drop > kLevel || !(is_bar(*bar) || is_bar(next)) || !is_piece(*bar) ||
                         !is_piece(next) || !is_crack(*bar, next, symbols, em)))
        continue;
      bar->text = is_equals ? "=" : kBar;
      bar->box = unite(bar->box, next.box);
      next.text.clear();
    }
  }
  std::erase_if(symbols, [](const Run& symbol) { return symbol.text.empty(); });
}

// A formula's bar is as long as what it covers. Any other is a rule, an axis or a frame.
bool is_bare_rule(const Run& bar, const Symbols& symbols, float em) {
  if (!is_bar(bar) || bar.box.width() < kLongBar * em) return false;
  float above = 0, below = 0;
  for (const Run& term : symbols)
    if (y_overlap(term.box, bar.box) > -kRadicalSlack * 2 * em && !is_bar(term))
      (term.box.center().y < bar.box.top ? above : below) += std::max(0.f, x_overlap(term.box, bar.box));
  return std::max(above, below) < kCoveredShare * bar.box.width();
}

// Old print often has no bar. Then the sign takes the number or the letter that follows it.
Box radicand_of(const Run& radical, const Symbols& symbols, float em) {
  Box radicand;
  for (const Run& next : symbols) {
    const Box& last = radicand.empty() ? radical.box : radicand;
    if (next.box.center().x < last.right || y_overlap(next.box, radical.box) < next.box.height() / 2)
      continue;
    const bool is_number = role_of(next) == tex::Role::digit, is_first = radicand.empty();
    if (next.box.left - last.right > (is_first ? kRadicalSlack : kCrack) * em ||
        !(is_number || (is_first && role_of(next) == tex::Role::letter)))
      break;
    radicand = unite(radicand, next.box);
    if (!is_number) break;
  }
  return radicand;
}

}  // namespace

void mend_bars(Symbols& symbols, float em) {
  for (Run& dash : symbols | std::views::filter(is_dash)) {
    const auto is_its_radical = [&](const Run& run) { return is_radical(run) && is_bar_of(run, dash, em); };
    if (has_term(dash, symbols, true, em) && ((dash.text != "¯" && has_term(dash, symbols, false, em)) ||
                                              std::ranges::any_of(symbols, is_its_radical)))
      dash.text = kBar;
  }
  join_pieces(symbols, em);
  const Symbols all = symbols;
  std::erase_if(symbols, [&](const Run& symbol) { return is_bare_rule(symbol, all, em); });
  Symbols added;
  for (Run& radical : symbols | std::views::filter(is_radical)) {
    const auto bar = std::ranges::find_if(
        symbols, [&](const Run& run) { return is_bar(run) && is_bar_of(radical, run, em); });
    if (bar != symbols.end()) {
      radical.box.right = bar->box.left;
      radical.box.top = bar->box.center().y;
    } else if (const Box under = radicand_of(radical, symbols, em); !under.empty()) {
      Run& made = added.emplace_back(radical);
      made.text = kBar;
      made.box = {radical.box.right, radical.box.top, under.right, radical.box.top + kLevel * em / 2};
    }
  }
  symbols.append_range(added);
  std::ranges::stable_sort(symbols, {}, [](const Run& symbol) { return symbol.box.left; });
}

}  // namespace bifolio::layout
