#include "layout/line_text.h"

#include <algorithm>

#include "layout/math/math.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kRaised = 0.18f;  // Ems above the baseline.
constexpr float kLowered = 0.08f;
constexpr float kRoomyBox = 1.4f;
constexpr float kMostlyWords = 0.8f;
constexpr std::size_t kFontProbes = 24;  // Runs that are asked for the page's font.

enum class Side { left_to_right, right_to_left, number, neutral };

Side side_of(std::string_view text) {
  Side side = Side::neutral;
  while (!text.empty()) {
    const char32_t c = take_code_point(text);
    if (is_right_to_left(c)) return Side::right_to_left;
    if (is_letter(c)) return Side::left_to_right;
    if (is_digit(c)) side = Side::number;
  }
  return side;
}

// A scanned word's size is rough. A script that was measured in the ink keeps the box of its word.
bool is_script(const Run& run, const TextLine& line) {
  return run.size < kScriptSize * line.size && (!is_scanned(run) || run.box.height() > kRoomyBox * run.size);
}

Style style_of(const PageContent& page, const Run& run, const TextLine& line) {
  const Font& font = run_font(page, run);
  if (font.math && is_scanned(run)) return {.math = true};  // It is TeX already.
  // TeX takes its upright decimal point and comma from an italic font.
  const bool upright = font.math && (run.text == "." || run.text == ",");
  Style style{.bold = font.bold, .italic = font.italic && !upright, .struck = run.struck};
  style.code = font.monospace && !is_unspaced(first_code_point(run.text)) && !is_typewritten(page);
  style.superscript = is_raised(run, line);
  style.subscript = is_script(run, line) && run.baseline > line.baseline + kLowered * line.size;
  if (run.link != kNone) style.link = page.links[run.link];
  return style;
}

bool has_right_to_left(const PageContent& page, RunIds runs) {
  return std::ranges::any_of(runs, [&](int id) {
    const std::string& text = page.runs[id].text;
    return !text.empty() && (text[text.size() / 2] & 0x80) && side_of(text) == Side::right_to_left;
  });
}

}  // namespace

bool reads_right_to_left(const PageContent& page, RunIds runs) {
  if (!has_right_to_left(page, runs)) return false;
  long balance = 0;
  for (const int id : runs) {
    const std::string& text = page.runs[id].text;
    const Side side = side_of(text);
    balance += std::ssize(text) * ((side == Side::right_to_left) - (side == Side::left_to_right));
  }
  return balance > 0;
}

// The bidirectional algorithm backwards, word by word: a stretch that begins and ends against the line's
// direction is read from its other end.
std::vector<int> logical_order(const PageContent& page, RunIds runs, bool right_to_left) {
  std::vector<int> order(runs.begin(), runs.end());
  if (right_to_left) std::ranges::reverse(order);
  const Side with = right_to_left ? Side::right_to_left : Side::left_to_right;
  const Side against = right_to_left ? Side::left_to_right : Side::right_to_left;
  const auto side = [&](std::size_t i) { return side_of(page.runs[order[i]].text); };
  for (std::size_t begin = 0; begin < order.size(); ++begin) {
    const bool number = right_to_left && side(begin) == Side::number;
    if (side(begin) != against && !number) continue;
    std::size_t last = begin;
    for (std::size_t i = begin + 1; i < order.size() && side(i) != with; ++i) {
      if (number && side(i) != against && space_between(page, order[i - 1], order[i])) break;
      if (side(i) == against || (number && side(i) == Side::number)) last = i;
    }
    std::reverse(order.begin() + begin, order.begin() + last + 1);
    begin = last;
  }
  return order;
}

bool is_typewritten(const PageContent& page) {
  const std::size_t step = page.runs.size() / kFontProbes + 1;
  std::size_t probes = 0, fixed = 0, worded = 0;
  for (std::size_t i = 0; i < page.runs.size(); i += step, ++probes) {
    const std::string_view text = page.runs[i].text;
    fixed += run_font(page, page.runs[i]).monospace;
    worded += text.substr(leading_letters(text).size()).find_first_not_of(".,") == std::string_view::npos;
  }
  // A listing that fills its page but for the running head has more signs than prose has.
  return fixed == probes || std::min(fixed, worded) > kMostlyWords * probes;
}

bool is_fixed_pitch(const PageContent& page, RunIds runs) {
  float all = 0, fixed = 0;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    const Font& font = run_font(page, run);
    all += !font.math * run.text.size();
    fixed += (font.monospace && !is_unspaced(first_code_point(run.text))) * run.text.size();
  }
  return fixed > kNearlyAll * all;
}

Text line_text(const PageContent& page, const TextLine& line, bool right_to_left,
               std::span<const InlineFormula> formulas) {
  const bool mixed = right_to_left || has_right_to_left(page, line.runs);
  const std::vector<int> reordered =
      mixed ? logical_order(page, line.runs, right_to_left) : std::vector<int>{};
  const RunIds runs = mixed ? reordered : line.runs;
  if (mixed) formulas = {};

  Text text;
  text.plain.reserve(8 * runs.size());
  auto formula = formulas.begin();
  for (int i = 0; i < std::ssize(runs); ++i) {
    const bool is_formula = formula != formulas.end() && formula->begin == i;
    const Style style = is_formula ? Style{} : style_of(page, page.runs[runs[i]], line);
    if (i > 0 && space_between(page, runs[i - 1], runs[i])) append_space(text, style);
    if (!is_formula) {
      text.append(page.runs[runs[i]].text, style);
      continue;
    }
    text.append(formula->before);
    text.append(formula->tex, {.math = true});
    text.append(formula->after);
    i = formula++->end - 1;
  }
  return text;
}

std::string plain_text(const PageContent& page, RunIds runs) {
  std::string text;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i > 0 && space_between(page, runs[i - 1], runs[i])) text += ' ';
    text += page.runs[runs[i]].text;
  }
  return text;
}

bool is_raised(const Run& run, const TextLine& line) {
  return is_script(run, line) && run.baseline < line.baseline - kRaised * line.size;
}

void append_space(Text& text, const Style& next) {
  const bool shared =
      !text.spans.empty() && text.spans.back().end == text.plain.size() && text.spans.back().style == next;
  text.plain += ' ';
  if (shared) ++text.spans.back().end;
}

}  // namespace bifolio::layout
