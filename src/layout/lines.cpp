// Run boxes follow each font's ascent and descent, which vary widely, so sharing a line is judged on a band
// of one em around the baseline. Super- and subscripts overlap that band by more than half, and the lines
// above and below by much less, however tightly they are set.
#include "layout/lines.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/math/math.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kAscent = 0.8f;         // Of an em, above the baseline.
constexpr float kSharedHeight = 0.45f;  // Of the smaller em: a raised script still shares this much.
constexpr float kScrapHeight = 0.2f;    // The denominator of a fraction in a line shares little more.
constexpr float kWidestScrap = 6;       // Ems.
constexpr std::size_t kPartsToCompare = 8, kPiecesInRow = 32;
constexpr float kPieceGap = 0.7f;      // Ems. Wider than most justified spaces, narrower than any gutter.
constexpr float kUnspacedGap = 1.25f;  // Ems. OCR sees ink, and a full-width comma is mostly white.
constexpr float kWordGap = 0.14f;      // Ems. Wider than kerning, narrower than a tight space.
constexpr float kCertainSpace = 0.6f;  // Ems. A gap that separates words whatever the producer says.
constexpr float kLeastShift = 0.08f, kMostShift = 0.6f;  // Ems from the baseline to that of a script.
constexpr float kOtherScale = 2.2f;  // Type this much larger spans several lines of the smaller.

bool bands_overlap(float baseline_a, float size_a, float baseline_b, float size_b,
                   float share = kSharedHeight) {
  const float top_a = baseline_a - kAscent * size_a, top_b = baseline_b - kAscent * size_b;
  const float shared = std::min(top_a + size_a, top_b + size_b) - std::max(top_a, top_b);
  return shared >= share * std::min(size_a, size_b);
}

bool meet_unspaced(const Run& first, const Run& second) {
  return is_unspaced(last_code_point(first.text)) || is_unspaced(first_code_point(second.text));
}

bool extends(const PageContent& page, const TextLine& piece, const Run& last, const Run& run) {
  const float larger = std::max(piece.size, run.size);
  if (larger > kOtherScale * std::min(piece.size, run.size) &&
      std::abs(piece.baseline - run.baseline) > larger / 4 && run.size < last.size &&
      count_code_points(last.text) == 1 && piece.runs.size() == 1)
    return false;  // A drop cap.
  if (is_scanned(run) && run.scanned_line != last.scanned_line) return false;
  if (last.box.right - run.box.left > kWidestScrap * larger &&
      x_overlap(piece.box, run.box) > run.box.width() / 2)
    return false;  // The stream has gone back to print over the piece.
  if (!is_scanned(run) && !bands_overlap(piece.baseline, piece.size, run.baseline, run.size) &&
      !hangs_in_formula(page, piece, run))
    return false;
  return -x_overlap(piece.box, run.box) <
         (is_scanned(run) && meet_unspaced(last, run) ? kUnspacedGap : kPieceGap) * larger;
}

// A weighted majority vote in one pass: `lead` is how far the line's present metrics are ahead.
void vote(TextLine& line, float& lead, float baseline, float size, float width) {
  const bool agrees =
      std::abs(size - line.size) < size / 20 && std::abs(baseline - line.baseline) < size / 10;
  const float weight = width * size;
  lead += agrees ? weight : -weight;
  if (lead >= 0) return;
  lead = -lead;
  line.baseline = baseline;
  line.size = size;
}

// Smaller type off the baseline, right after a letter or a digit. It never sets the metrics of its line,
// though it may well be longer than what carries it.
bool is_script_after(const Run& base, const Box& box, float baseline, float size) {
  const char32_t last = last_code_point(base.text);
  const float shift = std::abs(baseline - base.baseline) / base.size;
  return size < kScriptSize * base.size && shift > kLeastShift && shift < kMostShift &&
         std::abs(box.left - base.box.right) < kWordGap * base.size && !is_scanned(base) &&
         (is_digit(last) || is_letter(last) || last == ')');
}

// In a formula, scripts and limits may outweigh all that stands on the line.
bool is_small_and_shifted(const Run& run, const TextLine& line) {
  return run.size < kScriptSize * line.size &&
         std::abs(run.baseline - line.baseline) > kLeastShift * line.size;
}

// Small capitals are often faked with a smaller size of the same font.
bool is_small_capitals(const Run& run, const TextLine& line) {
  return run.size < 0.9f * line.size && run.size > 0.68f * line.size &&
         std::abs(run.baseline - line.baseline) < run.size / 20 && is_upper(first_code_point(run.text)) &&
         !is_lower(last_code_point(run.text));
}

// A row of underscores or dots, which a form's value is written over.
bool has_blank(const PageContent& page, const TextLine& piece) {
  return std::ranges::any_of(piece.runs, [&](int id) {
    const std::string_view text = page.runs[id].text;
    return text.ends_with("__") || text.ends_with("....") || text.ends_with("……");
  });
}

// Words that are printed over other words are two lines, which sorting would shuffle together.
bool overprints(const PageContent& page, const TextLine& piece, std::span<const Box> parts) {
  const auto lies_under = [&](const Box& part) {
    return x_overlap(part, piece.box) > kWidestScrap * piece.size;
  };
  return std::ranges::any_of(parts.last(std::min(parts.size(), kPartsToCompare)), lies_under) &&
         !has_blank(page, piece);
}

// Some producers draw a script long after the word that carries it.
void attach_scripts(const PageContent& page, std::vector<TextLine>& pieces) {
  const auto by_size = std::ranges::minmax_element(pieces, {}, &TextLine::size);
  if (pieces.size() < 2 || by_size.min->size >= kScriptSize * by_size.max->size) return;
  auto lines =
      pieces | std::views::transform([](TextLine& piece) { return &piece; }) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(lines, {}, &TextLine::baseline);
  for (auto at = lines.begin(); at != lines.end(); ++at) {
    TextLine& script = **at;
    if (script.box.width() > kWidestScrap * script.size) continue;
    const auto lower = std::ranges::upper_bound(at, lines.end(), script.baseline + kLeastShift * script.size,
                                                {}, &TextLine::baseline);
    for (TextLine* base : std::ranges::subrange(lower, lines.end()) | std::views::take(kPiecesInRow)) {
      if (base->baseline > script.baseline + script.size) break;
      if (!is_script_after(page.runs[base->runs.back()], script.box, script.baseline, script.size)) continue;
      base->runs.append_range(std::exchange(script.runs, {}));
      base->box = unite(base->box, script.box);
      break;
    }
  }
  std::erase_if(pieces, [](const TextLine& piece) { return piece.runs.empty(); });
}

void sort_runs(const PageContent& page, TextLine& line) {
  const auto left = [&](int id) { return page.runs[id].box.left; };
  if (!std::ranges::is_sorted(line.runs, {}, left)) std::ranges::stable_sort(line.runs, {}, left);
}

}  // namespace

std::vector<TextLine> find_pieces(const PageContent& page, RunIds runs) {
  std::vector<TextLine> pieces;
  float lead = 0;
  bool in_script = false, has_math = false;
  const Run* bracket = nullptr;
  for (const int id : runs) {
    const Run& run = page.runs[id];
    const Run* last = pieces.empty() ? nullptr : &page.runs[pieces.back().runs.back()];
    const bool in_matrix = bracket && is_in_matrix(*bracket, pieces.back(), run);
    if (!in_matrix && (!last || !extends(page, pieces.back(), *last, run))) {
      pieces.push_back({.box = run.box, .baseline = run.baseline, .size = run.size});
      pieces.back().runs.reserve(16);
      lead = 0;
      last = bracket = nullptr;
    }
    TextLine& piece = pieces.back();
    piece.runs.push_back(id);
    piece.box = unite(piece.box, run.box);
    in_script = last && (in_script && run.baseline == last->baseline
                             ? !run.space_before
                             : is_script_after(*last, run.box, run.baseline, run.size));
    has_math = (last && has_math) || run_font(page, run).math;
    if (has_math) bracket = bracket_open_after(bracket, run);
    if (!in_script && !in_matrix && !(has_math && is_small_and_shifted(run, piece)))
      vote(piece, lead, run.baseline, is_small_capitals(run, piece) ? piece.size : run.size, run.box.width());
  }
  attach_scripts(page, pieces);
  for (TextLine& piece : pieces) sort_runs(page, piece);
  return pieces;
}

std::vector<TextLine> join_pieces(const PageContent& page, std::vector<TextLine> pieces) {
  if (pieces.size() < 2) return pieces;
  std::ranges::stable_sort(pieces, {}, &TextLine::baseline);
  std::vector<TextLine> lines;
  std::vector<Box> parts;  // Of the last line.
  float lead = 0;
  for (TextLine& piece : pieces) {
    const bool joins = !lines.empty() && share_a_line(lines.back(), piece) && !overprints(page, piece, parts);
    if (!joins) parts.clear();
    if (!has_blank(page, piece)) parts.push_back(piece.box);
    if (!joins) {
      lead = piece.box.width() * piece.size;
      lines.push_back(std::move(piece));
      continue;
    }
    TextLine& line = lines.back();
    line.text.clear();
    line.runs.insert(line.runs.end(), piece.runs.begin(), piece.runs.end());
    line.box = unite(line.box, piece.box);
    vote(line, lead, piece.baseline, piece.size, piece.box.width());
  }
  for (TextLine& line : lines) sort_runs(page, line);
  return lines;
}

std::vector<TextLine> find_lines(const PageContent& page, RunIds runs) {
  if (std::ranges::is_sorted(runs)) return join_pieces(page, find_pieces(page, runs));
  std::vector<int> sorted(runs.begin(), runs.end());
  std::ranges::sort(sorted);
  return join_pieces(page, find_pieces(page, sorted));
}

bool share_a_line(const TextLine& a, const TextLine& b) {
  const auto [narrow, wide] = a.box.width() < b.box.width() ? std::pair(&a, &b) : std::pair(&b, &a);
  const bool scrap = narrow->box.width() < std::min(kWidestScrap * wide->size, wide->box.width() / 2) &&
                     narrow->size <= wide->size && x_overlap(a.box, b.box) > -wide->size;
  return bands_overlap(a.baseline, a.size, b.baseline, b.size, scrap ? kScrapHeight : kSharedHeight);
}

float first_word_width(const PageContent& page, RunIds runs) {
  const Run& first = page.runs[runs[0]];
  // Unspaced text breaks anywhere, except that punctuation takes a character with it.
  if (is_unspaced(first_code_point(first.text))) return 2 * first.size;
  Box word = first.box;
  for (std::size_t i = 1; i < runs.size() && !space_between(page, runs[i - 1], runs[i]); ++i)
    word = unite(word, page.runs[runs[i]].box);
  return word.width();
}

bool space_between(const PageContent& page, int a, int b) {
  const Run &first = page.runs[std::min(a, b)], &second = page.runs[std::max(a, b)];
  const float gap = -x_overlap(first.box, second.box), size = std::max(first.size, second.size);
  const bool consecutive = std::abs(a - b) == 1 && first.scanned_line == second.scanned_line;
  if (is_scanned(first)) {
    if (meet_unspaced(first, second))
      return gap > (is_letter(last_code_point(first.text)) ? kCertainSpace : kUnspacedGap) * size;
    return !consecutive || second.space_before;
  }
  return gap > kCertainSpace * size || (consecutive ? second.space_before : gap > kWordGap * size);
}

}  // namespace bifolio::layout
