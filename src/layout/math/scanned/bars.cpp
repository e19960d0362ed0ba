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
constexpr float kLevel = 0.09f;
constexpr float kTermGap = 0.42f;
constexpr float kRadicalSlack = 0.5f;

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

void join_pieces(Symbols& symbols, float em) {
  for (Run& bar : symbols | std::views::filter(is_bar))
    for (Run& next : symbols | std::views::filter(is_dash)) {
      const bool is_piece =
          is_bar(next) || has_term(next, symbols, true, em) || has_term(next, symbols, false, em);
      if (&next == &bar || x_overlap(next.box, bar.box) < -kCrack * em ||
          std::abs(next.box.center().y - bar.box.center().y) > kLevel * em || !is_piece)
        continue;
      bar.box = unite(bar.box, next.box);
      next.text.clear();
    }
  std::erase_if(symbols, [](const Run& symbol) { return symbol.text.empty(); });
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
