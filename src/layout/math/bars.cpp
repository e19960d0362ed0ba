// Structures are resolved from the inside out. A bar is always at least as wide as what it covers, so taking
// the narrowest first means that each finds its parts already whole.
#include "layout/math/bars.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "layout/math/fences.h"
#include "layout/math/limits.h"
#include "layout/math/row.h"

namespace bifolio::layout {
namespace {

constexpr float kBarClearance = 0.65f;        // Ems from a bar to the letters of its numerator, at most.
constexpr float kLineClearance = 0.3f;        // The same for a line over them,
constexpr float kUnderlineClearance = 0.16f;  // and under. A lower one belongs to the next row.
constexpr float kOverhang = 0.15f;            // Ems that a glyph may stand out from its bar.
constexpr float kOffCentre = 0.45f;           // Ems between the middles of a bar and its numerator.
constexpr float kBraceTip = 0.45f;            // Ems beyond the straight part.

// The atoms on one side of a bar that hang together with it, up to the next bar.
std::vector<bool> beside_bar(const Atoms& atoms, const Box& bar, Side side, std::span<const Box> wider) {
  const auto depth = [&](float y) { return side == kBelow ? y - bar.center().y : bar.center().y - y; };
  float limit = INFINITY;
  for (const Box& other : wider)
    if (x_overlap(bar, other) > bar.width() / 2 && depth(other.center().y) > 0)
      limit = std::min(limit, depth(other.center().y));

  std::vector<int> near;
  for (int i = 0; i < std::ssize(atoms); ++i) {
    const Atom& atom = atoms[i];
    const float margin = kOverhang * atom.size + atom.box.width() / 4;
    if (depth(atom.axis) > 0 && depth(atom.axis) < limit && atom.box.left > bar.left - margin &&
        atom.box.right < bar.right + margin)
      near.push_back(i);
  }
  std::ranges::sort(near, {}, [&](int i) { return distance(bar, atoms[i].box, side); });
  std::vector<bool> chosen(atoms.size());
  Box reached = bar;
  float size = 0;
  for (const int i : near) size = std::max(size, atoms[i].size);
  const auto continues = [&](const Atom& atom) {
    const float gap = distance(reached, atom.box, side) / size;
    if (reached == bar) return gap < kBarClearance;
    // The next row of an array is as near as an operator is to its limit, but has no limit.
    const auto is_its_limit = [&](int i) { return chosen[i] && are_sign_and_limit(atom, atoms[i]); };
    return gap < (atom.size < kSmaller * size ? kOverhang : -kOverhang) ||
           (gap < kBarClearance && std::ranges::any_of(near, is_its_limit));
  };
  for (int pass = 0; pass < 2; ++pass)  // What stands beside an operator joins only once the operator has.
    for (const int i : near) {
      if (chosen[i] || !continues(atoms[i])) continue;
      chosen[i] = true;
      reached = unite(reached, atoms[i].box);
    }
  return chosen;
}

Atoms copy_of(const Atoms& atoms, const std::vector<bool>& chosen) {
  Atoms copy;
  for (std::size_t i = 0; i < atoms.size(); ++i)
    if (chosen[i]) copy.push_back(atoms[i]);
  return copy;
}

Atoms take(Atoms& atoms, const std::vector<bool>& chosen) {
  std::size_t i = 0;
  return extract(atoms, [&](const Atom&) { return chosen[i++]; });
}

std::string write_part(Atoms part) {
  attach_limits(part);
  resolve_fences(part);
  return write_row(std::move(part));
}

auto find_radical(Atoms& atoms, const Box& bar) {
  return std::ranges::find_if(atoms, [&](const Atom& atom) {
    return atom.is(U'√') && std::abs(atom.box.right - bar.left) < atom.size / 3 &&
           std::abs(atom.box.top - bar.top) < atom.size / 2;
  });
}

bool make_root(Atoms& atoms, const Box& bar) {
  const auto found = find_radical(atoms, bar);
  if (found == atoms.end()) return false;
  const Atom sign = std::move(*found);
  atoms.erase(found);
  const Box under{bar.left, bar.top, bar.right, sign.box.bottom};
  const Atoms body =
      extract(atoms, [&](const Atom& atom) { return under.contains(Point{atom.box.center().x, atom.axis}); });
  const Atoms index = extract(atoms, [&](const Atom& atom) {
    return atom.size < kSmaller * sign.size && atom.axis < sign.box.center().y &&
           atom.axis > sign.box.top - atom.size && atom.box.right > sign.box.left + atom.size / 4 &&
           atom.box.right < bar.left;
  });
  Atom root = compound_of(
      body.empty() ? Atoms{sign} : body,
      fmt::format("\\sqrt{}{{{}}}", index.empty() ? "" : "[" + write_row(index) + "]", write_part(body)));
  root.box = unite(unite(root.box, bar), unite(sign.box, bounds_of(index)));
  root.size = std::max(root.size, std::min(sign.size, root.size / kSmaller));
  atoms.push_back(std::move(root));
  return true;
}

bool is_centred(const Atoms& part, const Box& bar) {
  return !part.empty() &&
         std::abs(bounds_of(part).center().x - bar.center().x) < kOffCentre * largest_size(part);
}

bool is_fraction(const Atoms& atoms, const Box& bar, std::span<const Box> others) {
  return is_centred(copy_of(atoms, beside_bar(atoms, bar, kAbove, others)), bar) &&
         is_centred(copy_of(atoms, beside_bar(atoms, bar, kBelow, others)), bar);
}

void make_fraction(Atoms& atoms, const Box& bar, std::span<const Box> wider) {
  const Atoms above = take(atoms, beside_bar(atoms, bar, kAbove, wider));
  const Atoms below = take(atoms, beside_bar(atoms, bar, kBelow, wider));
  atoms.push_back({.kind = Atom::Kind::compound,
                   .text = fmt::format("\\frac{{{}}}{{{}}}", write_part(above), write_part(below)),
                   .box = unite(bar, unite(bounds_of(above), bounds_of(below))),
                   .axis = bar.center().y,
                   .size = std::max(largest_size(above), largest_size(below))});
}

void make_line(Atoms& atoms, const Box& bar, std::span<const Box> wider) {
  for (const Side side : {kBelow, kAbove}) {
    const std::vector<bool> chosen = beside_bar(atoms, bar, side, wider);
    const Atoms part = copy_of(atoms, chosen);
    if (!is_centred(part, bar) ||
        distance(bar, bounds_of(part), side) >
            (side == kBelow ? kLineClearance : kUnderlineClearance) * largest_size(part) ||
        bounds_of(part).width() < bar.width() - largest_size(part))
      continue;
    take(atoms, chosen);
    atoms.push_back(compound_of(
        part, fmt::format("\\{}line{{{}}}", side == kBelow ? "over" : "under", write_part(part))));
    atoms.back().box = unite(atoms.back().box, bar);
    return;
  }
}

}  // namespace

void resolve_bars(Atoms& atoms, std::vector<Box> bars) {
  const auto extent = [&](const Box& bar) {
    const auto sign = find_radical(atoms, bar);
    if (sign != atoms.end()) return bar.right - sign->box.left - sign->size / 20;
    // A line over a whole numerator is as wide as the fraction's own bar, and has to come first.
    const bool covers = std::ranges::contains(beside_bar(atoms, bar, kBelow, bars), true);
    return bar.width() - (covers && !is_fraction(atoms, bar, bars) ? largest_size(atoms) / 20 : 0);
  };
  std::vector<std::pair<float, Box>> ranked;
  ranked.reserve(bars.size());
  for (const Box& bar : bars) ranked.emplace_back(extent(bar), bar);
  std::ranges::sort(ranked, {}, &std::pair<float, Box>::first);
  std::ranges::copy(std::views::values(ranked), bars.begin());

  for (std::size_t i = 0; i < bars.size(); ++i) {
    const std::span wider = std::span(bars).subspan(i + 1);
    if (make_root(atoms, bars[i])) continue;
    if (is_fraction(atoms, bars[i], wider))
      make_fraction(atoms, bars[i], wider);
    else
      make_line(atoms, bars[i], wider);
  }
}

void attach_braces(Atoms& atoms, std::vector<Box> shanks) {
  if (shanks.empty()) return;
  std::erase_if(atoms, [](const Atom& atom) { return atom.is_one_of(U"⏞⏟"); });
  const float size = largest_size(atoms);
  std::ranges::sort(shanks, {}, [](const Box& shank) { return std::pair(shank.top, shank.left); });
  for (std::size_t i = 0; i + 1 < shanks.size(); i += 2) {
    const Box brace = unite(shanks[i], shanks[i + 1]).grown(kBraceTip * size, 0);
    const Atoms above = copy_of(atoms, beside_bar(atoms, brace, kAbove, {}));
    const Side side = largest_size(above) < kSmaller * size ? kAbove : kBelow;
    const Atoms body = take(atoms, beside_bar(atoms, brace, side == kAbove ? kBelow : kAbove, {}));
    if (body.empty()) continue;
    const Atoms label = take_limit(atoms, {.box = brace.grown(0, size / 4), .size = size}, side);
    atoms.push_back(
        compound_of(body, fmt::format("\\{}brace{{{}}}{}", side == kAbove ? "over" : "under",
                                      write_part(body), write_limit(label, side == kAbove ? '^' : '_'))));
  }
}

}  // namespace bifolio::layout
