// A text recogniser makes little sense of a formula, but what it makes is telling: an equals sign among
// single letters and brackets, with scraps above and below it, and no prose on either side.
#include "layout/math/scanned.h"

#include <algorithm>
#include <cmath>

#include "model/tex.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kProseShare = 0.45f;  // Of a line's characters, in words.
constexpr std::size_t kShortestWord = 3;
constexpr std::size_t kLettersInIdeograph = 4;
constexpr std::size_t kMostWords = 3;  // In one line of a formula.
constexpr int kLeastVariables = 2;
constexpr int kScraps = 3;                // For each variable of a formula, at most.
constexpr float kSharedHeight = 0.3f;     // Ems, between parts of one line.
constexpr float kWordGap = 1.2f;          // Ems between the parts of a line of prose. A gutter is wider.
constexpr float kSideGap = 2.5f;          // Ems between the parts of a formula on one line.
constexpr float kStackGap = 0.8f;         // Ems between a part and the scrap or the row over or under it.
constexpr float kIndent = 1.5f;           // Ems by which a display stands in from the text, at least.
constexpr float kNeighbourhood = 4;       // Ems above and below, in which that text is looked for.
constexpr std::size_t kMostParts = 1000;  // Each is compared with every other.

// A line as it was detected, which in a formula is any scrap of it.
struct Part {
  Box box;
  std::u32string text;
  int variables = 0;
  bool prose = false, relation = false, taken = false;
};

bool is_among(char32_t c, std::u32string_view set) { return set.contains(c); }

// A single ideograph among symbols is a subscript or a misread sign, and letters that touch a symbol are a
// product.
bool is_word(std::u32string_view line, std::size_t begin, std::size_t end) {
  const std::u32string_view letters = line.substr(begin, end - begin);
  if (is_unspaced(letters[0])) return letters.size() > 1 || (begin == 0 && line.size() > 1);
  const bool stands_free = (begin == 0 || is_among(line[begin - 1], U" (")) &&
                           (end == line.size() || is_among(line[end], U" ,.;:)"));
  const bool sayable =
      std::ranges::any_of(letters, [](char32_t c) { return c > 0x7F || is_among(c, U"aeiouyAEIOUY"); });

  const std::u32string_view rest = letters.substr(1);
  const bool one_case = std::ranges::none_of(rest, is_upper) || std::ranges::none_of(rest, is_lower);
  return stands_free && sayable && one_case && letters.size() >= kShortestWord &&
         !tex::is_function(to_utf8(letters));
}

void judge(Part& part) {
  const std::u32string& text = part.text;
  part.relation = text.find_first_of(U"=<>≤≥≈≡≠⩽⩾∈⊂⊆∫∑∏√") != text.npos || text == U"二";  // A misread "=".
  std::size_t prose = 0, words = 0;
  for (std::size_t begin = 0, end = 1; begin < text.size(); begin = end++) {
    if (!is_letter(text[begin])) continue;
    const bool unspaced = is_unspaced(text[begin]);
    while (end < text.size() && is_letter(text[end]) && is_unspaced(text[end]) == unspaced) ++end;
    const bool word = is_word(text, begin, end);
    words += word * (unspaced ? end - begin : 1);
    prose += word * (end - begin) * (unspaced ? kLettersInIdeograph : 1);
    part.variables += !word && !unspaced && end - begin < kShortestWord;
    const bool capitalised = is_upper(text[begin]) && std::all_of(&text[begin + 1], &text[end], is_lower);
    const bool names_a_value = text.compare(end, 2, U" =") == 0;
    const bool opens_sentence = capitalised && (!part.relation || (text[end] == U' ' && !names_a_value));
    part.prose |= word && begin == 0 && (unspaced || opens_sentence);
  }
  // A short scrap may be a few symbols that were misread as a word.
  part.prose |= words > kMostWords || (prose > kProseShare * text.size() && prose > 2 * kShortestWord);
}

std::vector<Part> parts_of(const PageAnalysis& analysis) {
  std::vector<Part> parts;
  parts.reserve(analysis.lines.size());
  for (const TextLine& line : analysis.lines)
    judge(parts.emplace_back(Part{.box = line.box, .text = to_utf32(line.text), .prose = line.code}));
  return parts;
}

// Moves to the end of `group` every part that `joins` one of its parts, however indirectly.
void spread(std::vector<Part*>& group, std::vector<Part>& parts, const auto& joins) {
  for (std::size_t i = 0; i < group.size(); ++i)
    for (Part& part : parts) {
      if (part.taken || !joins(group[i]->box, part.box)) continue;
      part.taken = true;
      group.push_back(&part);
    }
}

// Symbols on a line of prose are part of it.
std::vector<Part*> take_prose(std::vector<Part>& parts, float em) {
  std::vector<Part*> prose;
  for (Part& part : parts) {
    part.taken = part.prose;
    if (part.prose) prose.push_back(&part);
  }
  spread(prose, parts, [&](const Box& a, const Box& b) {
    return y_overlap(a, b) > kSharedHeight * em && x_overlap(a, b) > -kWordGap * em;
  });
  return prose;
}

// The last line of a paragraph can be all formula, and then it starts where the others do.
bool stands_in(const Box& box, const std::vector<Part*>& prose, float em) {
  float left = INFINITY;
  for (const Part* part : prose)
    if (x_overlap(part->box, box) > 0 && y_overlap(part->box, box) > -kNeighbourhood * em)
      left = std::min(left, part->box.left);
  return left == INFINITY || box.left > left + kIndent * em;
}

}  // namespace

std::vector<Region> find_scanned_formulas(const PageAnalysis& analysis) {
  if (analysis.lines.size() > kMostParts) return {};
  const float em = analysis.em;
  std::vector<Part> parts = parts_of(analysis);
  const std::vector<Part*> prose = take_prose(parts, em);
  std::vector<Region> regions;
  for (Part& seed : parts) {
    if (!seed.relation || std::exchange(seed.taken, true)) continue;
    std::vector<Part*> group{&seed};
    spread(group, parts, [&](const Box& a, const Box& b) {
      return y_overlap(a, b) > kSharedHeight * em ? x_overlap(a, b) > -kSideGap * em
                                                  : y_overlap(a, b) > -kStackGap * em && x_overlap(a, b) > 0;
    });
    Box box;
    int variables = 0;
    for (const Part* part : group) {
      box = unite(box, part->box);
      variables += part->variables;
    }
    // A table of figures has a sign here and there.
    if (variables < kLeastVariables || std::ssize(group) > kScraps * variables || !stands_in(box, prose, em))
      continue;

    regions.push_back({.kind = Region::Kind::formula, .box = intersect(box, analysis.page.frame)});
  }
  return regions;
}

}  // namespace bifolio::layout
