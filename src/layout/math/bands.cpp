#include "layout/math/bands.h"

#include <algorithm>

#include "layout/math/atom.h"
#include "layout/math/fences.h"
#include "layout/math/numbers.h"
#include "layout/math/parse.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSharedHeight = 0.1f;  // Ems. Lines of text share none.
// A display may rise beside the short line before it, so what lies well to the side must share more.
constexpr float kAside = 2, kSharedAside = 0.35f;
constexpr float kWidestGap = 6;  // Ems. What lies further to the side is another column, or a number.
constexpr float kStackGap = 1;   // Ems between a numerator and its denominator, or a brace and its label.
constexpr float kTall = 1.8f;
constexpr float kLimitGap = 0.6f;
constexpr std::size_t kLookBack = 6;
constexpr std::size_t kMostStacked = 150;  // Runs in a numerator or a limit.

float size_of(const MathBand& a, const MathBand& b) { return std::max(a.size, b.size); }

bool overlap(const MathBand& a, const MathBand& b) {
  const float gap = -x_overlap(a.box, b.box) / size_of(a, b);
  return gap < kWidestGap &&
         y_overlap(a.box, b.box) > (gap < kAside ? kSharedHeight : kSharedAside) * std::min(a.size, b.size);
}

bool is_number_of(const PageContent& page, const MathBand& number, const MathBand& formula) {
  const bool beside = y_overlap(number.box, formula.box) > 0;
  const bool below = number.box.top > formula.box.top &&
                     number.box.top < formula.box.bottom + kStackGap * number.size &&
                     number.box.left > formula.box.center().x;
  return (beside || below) && is_equation_number(page, number.runs);
}

bool is_limit_of(const PageContent& page, const MathBand& limit, const MathBand& formula) {
  if (limit.size >= kSmaller * formula.size ||
      limit.box.width() > formula.box.width() + kWidestGap * limit.size)
    return false;
  const auto takes_it = [&](int id) {
    const Run& run = page.runs[id];
    if (x_overlap(run.box, limit.box) < -run.size / 2 ||
        y_overlap(body_of(run), limit.box) < -kLimitGap * run.size)
      return false;
    const char32_t sign = first_code_point(run.text);
    return tex::role_of(sign) == tex::Role::big || sign == kReplacementCharacter ||
           tex::is_function(run.text) || run.text.starts_with("arg");
  };
  return formula.runs.size() <= kMostAtoms && std::ranges::any_of(formula.runs, takes_it);
}

// A fraction's bar, or the shanks of a brace, between `part` and the rest.
bool hangs_on_bar(const PageContent& page, const MathBand& part, const MathBand& rest) {
  const float size = size_of(part, rest);
  if (part.runs.size() > kMostStacked || part.box.width() > rest.box.width() + size) return false;
  const Box both = unite(part.box, rest.box);
  const Box between{both.left - size, std::min(part.box.bottom, rest.box.bottom), both.right + size,
                    std::max(part.box.top, rest.box.top)};
  return std::ranges::any_of(bars_in(page, between, size), [&](const Box& bar) {
    if (is_brace_shank(bar, size)) return part.size < kSmaller * size && x_overlap(bar, part.box) > -size;
    return bar.width() > part.box.width() - size / 2 &&
           std::abs(bar.center().x - part.box.center().x) < size / 2;
  });
}

bool are_bracket_pieces(const PageContent& page, const MathBand& a, const MathBand& b) {
  const Run &above = page.runs[a.runs.back()], &below = page.runs[b.runs.front()];
  return is_stretched(above) && is_stretched(below) && x_overlap(above.box, below.box) > 0 &&
         (y_overlap(above.box, below.box) > -kSharedHeight * above.size ||
          is_bracket_piece(first_code_point(below.text)));
}

bool belong_together(const PageContent& page, const MathBand& a, const MathBand& b) {
  if (overlap(a, b) || is_number_of(page, b, a) ||
      (y_overlap(a.box, b.box) > 0 && is_equation_number(page, a.runs)))
    return true;
  if (y_overlap(a.box, b.box) < -kStackGap * size_of(a, b) || x_overlap(a.box, b.box) < -size_of(a, b))
    return false;
  return are_bracket_pieces(page, a, b) || is_limit_of(page, a, b) || is_limit_of(page, b, a) ||
         (a.box.width() < b.box.width() ? hangs_on_bar(page, a, b) : hangs_on_bar(page, b, a));
}

// Adds a band to the end, where it takes in as many of those before it as it comes to belong with.
void push(std::vector<MathBand>& bands, MathBand band, const auto& belong) {
  for (; !bands.empty() && belong(bands.back(), band); bands.pop_back()) {
    const MathBand& before = bands.back();
    band = {RunIds(before.runs.begin(), band.runs.end()), unite(before.box, band.box), size_of(before, band)};
  }
  bands.push_back(band);
}

}  // namespace

bool MathBand::is_tall() const { return box.height() > kTall * size; }

int count_text_words(const PageContent& page, RunIds runs) {
  return std::ranges::count_if(runs, [&](int id) {
    const Run& run = page.runs[id];
    std::string_view rest = run.text;
    return rest.size() > 2 && !is_mathematical(page, run) && is_letter(take_code_point(rest)) &&
           !rest.starts_with('.') && !tex::is_function(run.text);
  });
}

std::vector<MathBand> find_bands(const PageContent& page, RunIds runs) {
  std::vector<MathBand> lines, bands;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = page.runs[runs[i]];
    push(lines, {runs.subspan(i, 1), body_of(run), run.size}, overlap);
  }
  for (const MathBand& line : lines) {
    // Equation editors draw a font at a time, and so come back to each row of a formula again and again.
    const auto recent = std::span(bands).last(std::min(bands.size(), kLookBack));
    const auto revisited = std::ranges::find_if(recent, [&](const MathBand& band) {
      return overlap(band, line) && x_overlap(band.box, line.box) > 0;
    });
    const int* start = revisited == recent.end() ? line.runs.data() : revisited->runs.data();
    push(bands, line, [&](const MathBand& a, const MathBand& b) {
      return a.runs.data() >= start || belong_together(page, a, b);
    });
  }
  return bands;
}

}  // namespace bifolio::layout
