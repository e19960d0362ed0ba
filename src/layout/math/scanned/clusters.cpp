#include "layout/math/scanned/clusters.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <boost/pending/disjoint_sets.hpp>

#include "layout/math/atom.h"
#include "layout/math/scanned/bars.h"
#include "layout/math/scanned/levels.h"

namespace bifolio::layout {
namespace {

using tex::Role;

// In ems.
constexpr float kSameAxis = 0.3f;
constexpr float kSpace = 0.8f, kOperatorSpace = 1.3f, kScriptSpace = 0.35f;
constexpr float kTermGap = 0.62f;  // From a bar to its numerator, or from a sum to its limit.
constexpr float kScriptRise = 0.85f;
constexpr float kMatrixHeight = 1.7f, kMatrixWidth = 20;

constexpr float kWithin = 0.6f;  // Of a height.

class Clusterer {
 public:
  Clusterer(const Symbols& symbols, std::span<const Run* const> words, float em)
      : symbols_(symbols), words_(words), em_(em), sets_(symbols.size()) {}

  std::vector<Symbols> run() && {
    for (int a = 0; a < std::ssize(symbols_); ++a)
      for (int b = 0; b < std::ssize(symbols_); ++b)
        if (a != b && (are_neighbours(symbols_[a], symbols_[b]) || covers(symbols_[a], symbols_[b])))
          sets_.union_set(a, b);
    for (int i = 0; i < std::ssize(symbols_); ++i) join_matrix(i);
    join_scripts();
    while (join_strays()) continue;
    std::vector<Symbols> clusters;
    for (const std::vector<int>& members : groups()) {
      Symbols& cluster = clusters.emplace_back();
      for (const int i : members) cluster.push_back(symbols_[i]);
    }
    return clusters;
  }

 private:
  bool is_small(const Run& symbol) const { return symbol.size < kSmaller * em_ && !is_bar(symbol); }

  std::vector<std::vector<int>> groups() {
    std::map<int, std::vector<int>> by_root;
    for (int i = 0; i < std::ssize(symbols_); ++i) by_root[sets_.find_set(i)].push_back(i);
    return {std::from_range, by_root | std::views::values};
  }

  bool has_word_between(const Run& a, const Run& b) const {
    return std::ranges::any_of(words_, [&](const Run* word) {
      const float x = word->box.center().x;
      return x > a.box.right && x < b.box.left && word->box.top < axis_of(a) && word->box.bottom > axis_of(a);
    });
  }

  // `b` follows `a` on one axis, or on that of a script of `a`.
  bool are_neighbours(const Run& a, const Run& b) const {
    const float gap = (b.box.left - a.box.right) / em_;
    if (gap > kOperatorSpace || b.box.left < a.box.left) return false;
    const auto is_operator = [](const Run& run) {
      return role_of(run) == Role::relation || role_of(run) == Role::binary;
    };
    const auto spans = [](const Run& tall, const Run& other) {
      return is_stretchy(tall) && axis_of(other) > tall.box.top + other.size / 5 &&
             axis_of(other) < tall.box.bottom - other.size / 5;
    };
    const bool small = is_small(a) && is_small(b);
    const float room = small ? kScriptSpace : is_operator(a) || is_operator(b) ? kOperatorSpace : kSpace;
    const bool level = std::abs(axis_of(a) - axis_of(b)) < kSameAxis * std::min(a.size, b.size) ||
                       spans(a, b) || spans(b, a);
    return gap < room && level && !has_word_between(a, b);
  }

  // A term of a fraction or a root, or the letter under an accent.
  bool covers(const Run& mark, const Run& term) const {
    const float gap = -y_overlap(mark.box, term.box) / em_, x = term.box.center().x;
    const bool below = term.box.center().y > mark.box.center().y;
    if (gap > kTermGap) return false;
    if (is_accent(mark)) return below && gap < kTermGap / 2 && x_overlap(mark.box, term.box) > 0;
    if (!is_bar(mark) || x < mark.box.left || x > mark.box.right)
      return is_bar(mark) && is_radical(term) && term.box.right == mark.box.left;
    return below || is_fraction_bar(mark);
  }

  // Any other bar lies over its own line, and the line above runs past it.
  bool is_fraction_bar(const Run& bar) const {
    const auto is_its_radical = [&](const Run& run) {
      return run.box.right == bar.box.left && is_radical(run);
    };
    const auto is_on_its_axis = [&](const Run& run) {
      const float gap = -x_overlap(run.box, bar.box) / em_;
      return gap > 0 && gap < kOperatorSpace && std::abs(axis_of(run) - axis_of(bar)) < kSameAxis * em_ / 2;
    };
    const auto is_under_and_past = [&](const Run& run) {
      const float drop = (axis_of(run) - axis_of(bar)) / em_, gap = -x_overlap(run.box, bar.box) / em_;
      return drop > kSameAxis && drop < kScriptRise && gap > 0 && gap < kSpace * 2 / 3 && !is_small(run);
    };
    const auto any = [&](const auto& test) {
      return std::ranges::any_of(symbols_, test) ||
             std::ranges::any_of(words_, [&](const Run* word) { return test(*word); });
    };
    return std::ranges::none_of(symbols_, is_its_radical) && (any(is_on_its_axis) || !any(is_under_and_past));
  }

  void join_matrix(int open) {
    const Run& left = symbols_[open];
    if (!is_bracket(left) || role_of(left) == Role::close || left.box.height() < kMatrixHeight * em_) return;
    const auto right = std::find_if(symbols_.begin() + open + 1, symbols_.end(), [&](const Run& other) {
      return is_bracket(other) &&
             y_overlap(other.box, left.box) > std::max(other.box.height(), left.box.height()) - em_ / 2;
    });
    if (right == symbols_.end() || right->box.left - left.box.right > kMatrixWidth * em_ ||
        has_word_between(left, *right))
      return;
    const Box inside = unite(left.box, right->box);
    for (int i = open; i < std::ssize(symbols_); ++i)
      if (inside.contains(symbols_[i].box.center())) sets_.union_set(open, i);
  }

  // How badly small type suits a symbol as its script or its limit, in ems.
  float misfit(const Box& script, float axis, const Run& base) const {
    const float x_gap = -x_overlap(script, base.box) / em_,
                y_gap = std::max(0.f, -y_overlap(script, base.box) / em_);
    const bool takes_limits =
        role_of(base) == Role::big || tex::is_function(base.text) || role_of(base) == Role::relation;
    if (takes_limits && x_gap < 0 && y_gap < kTermGap) return y_gap + kScriptSpace / 2;
    const float rise = std::abs(axis - axis_of(base)) / em_;
    if (x_gap > kSpace || (rise > kScriptRise && y_gap > 0)) return INFINITY;
    const bool follows = script.center().x > base.box.center().x;
    return std::max(0.f, x_gap) + y_gap + (follows ? 0 : kSpace) + (is_stretchy(base) ? 0 : rise / 2);
  }

  // Each script goes with the likeliest base, and bridges the gap that it leaves in that base's line.
  void join_scripts() {
    for (const std::vector<int>& members : groups()) {
      if (!std::ranges::all_of(members, [&](int i) { return is_small(symbols_[i]) || is_bar(symbols_[i]); }))
        continue;
      Box box;
      for (const int i : members) box = unite(box, symbols_[i].box);
      const auto misfit_of = [&](int i) {
        const bool is_larger = symbols_[i].size > symbols_[members[0]].size || is_stretchy(symbols_[i]);
        return is_larger && !is_bar(symbols_[i]) && !std::ranges::contains(members, i)
                   ? misfit(box, box.center().y, symbols_[i])
                   : INFINITY;
      };
      const int base =
          std::ranges::min(std::views::iota(0, static_cast<int>(symbols_.size())), {}, misfit_of);
      if (std::isinf(misfit_of(base))) continue;
      sets_.union_set(members[0], base);
      Run widened = symbols_[base];
      widened.box.right = std::max(widened.box.right, box.right);
      widened.box.left = std::min(widened.box.left, box.left);
      for (int i = 0; i < std::ssize(symbols_); ++i)
        if (are_neighbours(widened, symbols_[i]) || are_neighbours(symbols_[i], widened))
          sets_.union_set(base, i);
    }
  }

  // What is left over joins a formula that it stands in or right beside. Returns whether any did.
  bool join_strays() {
    struct Part {
      int first = 0;
      Run whole;
    };
    std::vector<Part> parts;
    for (const std::vector<int>& members : groups()) {
      Part& part = parts.emplace_back(members[0]);
      std::vector<float> axes;
      for (const int i : members) {
        part.whole.box = unite(part.whole.box, symbols_[i].box);
        axes.push_back(axis_of(symbols_[i]));
      }
      std::ranges::sort(axes);
      part.whole.baseline = axes[axes.size() / 2];
    }
    bool any = false;
    for (const Part& stray : parts)
      for (const Part& host : parts) {
        const Box &box = stray.whole.box, &around = host.whole.box;
        const float gap = -x_overlap(box, around) / em_;
        const bool is_level = std::abs(stray.whole.baseline - host.whole.baseline) < kSameAxis * em_;
        const bool is_within =
            y_overlap(box, around) > kWithin * box.height() && box.height() < around.height();
        if (&stray == &host || gap > (is_level ? kSpace + kScriptSpace : kScriptSpace) ||
            !(is_level || is_within) || has_word_between(stray.whole, host.whole) ||
            has_word_between(host.whole, stray.whole))
          continue;
        sets_.union_set(stray.first, host.first);
        any = true;
      }
    return any;
  }

  const Symbols& symbols_;
  std::span<const Run* const> words_;
  float em_;
  boost::disjoint_sets_with_storage<> sets_;
};

}  // namespace

std::vector<Symbols> cluster_symbols(Symbols symbols, std::span<const Run* const> words, float em) {
  std::ranges::sort(symbols, {}, [](const Run& symbol) { return symbol.box.left; });
  mend_bars(symbols, em);
  settle_levels(symbols, em);
  return Clusterer(symbols, words, em).run();
}

}  // namespace bifolio::layout
