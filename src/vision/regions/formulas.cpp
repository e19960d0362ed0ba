// A text recogniser makes little sense of a formula, but what it makes is telling: an equals sign among
// single letters and brackets, with scraps above and below it, and no prose on either side.
#include "vision/regions/formulas.h"

#include <algorithm>
#include <ranges>

#include "model/tex.h"
#include "model/unicode.h"
#include "vision/statistics.h"

namespace bifolio::vision {
namespace {

constexpr float kProseShare = 0.3f;  // Of a line's characters.
constexpr int kShortestWord = 3;
constexpr int kLeastVariables = 2;
constexpr float kSideGap = 2.5f;    // Ems between the parts of a formula on one line.
constexpr float kStackGap = 0.35f;  // Ems between a part and the scrap over or under it.
constexpr float kMargin = 0.15f;    // Ems around the parts, for the ink that OCR passed over.
constexpr std::size_t kMostParts = 2000;

struct Part {
  Box box;
  float size = 0;
  std::u32string text;
  int variables = 0;
  bool prose = false, relation = false, taken = false;
};

bool is_word(std::u32string_view letters) {
  const bool sayable = std::ranges::any_of(
      letters, [](char32_t c) { return c > 0x7F || std::u32string_view(U"aeiouyAEIOUY").contains(c); });
  return letters.size() >= kShortestWord && sayable && !tex::is_function(to_utf8(letters));
}

void judge(Part& part) {
  int prose = 0;
  bool first = true, opens_with_word = false;
  const auto alike = [](char32_t a, char32_t b) {
    return is_letter(a) && is_letter(b) && is_unspaced(a) == is_unspaced(b);
  };
  for (const auto chunk : std::views::chunk_by(part.text, alike)) {
    const std::u32string_view token(chunk.begin(), chunk.end());
    if (!is_letter(token[0])) {
      part.relation |= std::u32string_view(U"=≤≥≈≡≠⩽⩾∫∑∏√").contains(token[0]);
      continue;
    }
    const bool word = is_unspaced(token[0]) ? token.size() > 1 || first : is_word(token);
    prose += word * token.size() * (is_unspaced(token[0]) ? 2 : 1);
    part.variables += !word && token.size() < kShortestWord && !is_unspaced(token[0]);
    const bool spaced = chunk.end() == part.text.end() || *chunk.end() == U' ' || is_unspaced(token[0]);
    opens_with_word |= std::exchange(first, false) && word && spaced;
  }
  part.prose = opens_with_word || prose > kProseShare * part.text.size();
}

std::vector<Part> parts_of(const PageContent& page) {
  std::vector<Part> parts;
  const auto same_line = [](const Run& a, const Run& b) { return a.scanned_line == b.scanned_line; };
  for (const auto runs : std::views::chunk_by(page.runs, same_line)) {
    Part& part = parts.emplace_back(Box{}, runs.front().size);
    for (const Run& run : runs) {
      if (run.space_before && !part.text.empty()) part.text += U' ';
      part.text += to_utf32(run.text);
      part.box = unite(part.box, run.box);
    }
    judge(part);
  }
  return parts;
}

bool share_a_line(const Box& a, const Box& b) {
  return y_overlap(a, b) > std::min(a.height(), b.height()) / 2;
}

bool is_number(std::u32string_view text) {
  return text.size() >= 3 && text.size() <= 9 && std::u32string_view(U"(（").contains(text.front()) &&
         std::u32string_view(U")）").contains(text.back()) && is_digit(text[text.size() - 2]);
}

// Grows the formula from one of its parts. False when it turns out to lie in a line of prose.
bool gather(Box& box, std::vector<Part>& parts, float em) {
  for (bool grew = true; std::exchange(grew, false);)
    for (Part& part : parts) {
      if (part.taken || part.prose || x_overlap(part.box, box) < -kSideGap * em) continue;
      const bool stacked =
          x_overlap(part.box, box) > part.box.width() / 2 && y_overlap(part.box, box) > -kStackGap * em;
      if (y_overlap(part.box, box) < em / 4 && (!stacked || (part.relation && part.box.width() > 4 * em)))
        continue;
      box = unite(box, part.box);
      part.taken = grew = true;
    }
  return std::ranges::none_of(parts, [&](const Part& part) {
    return part.prose && share_a_line(part.box, box) && x_overlap(part.box, box) > -em &&
           part.box.width() > box.width() / 8 &&
           (part.box.left < box.left || part.box.width() > box.width() / 2);
  });
}

// The nearest thing to the right of the formula, if that is a number in brackets.
void add_number(Box& box, std::vector<Part>& parts) {
  Part* next = nullptr;
  for (Part& part : parts)
    if (part.box.left > box.right && share_a_line(part.box, box) && (!next || part.box.left < next->box.left))
      next = &part;
  if (next && is_number(next->text)) box = unite(box, next->box);
}

}  // namespace

std::vector<Region> find_formulas(const PageContent& page) {
  std::vector<Part> parts = parts_of(page);
  if (parts.empty() || parts.size() > kMostParts) return {};
  std::vector<Sample> sizes;
  for (const Part& part : parts) sizes.push_back({part.size, part.box.width()});
  const float em = median(std::move(sizes));

  std::vector<Region> regions;
  for (Part& seed : parts) {
    if (seed.taken || seed.prose || !seed.relation || seed.variables < kLeastVariables) continue;
    seed.taken = true;
    Box box = seed.box;
    if (!gather(box, parts, em)) continue;
    add_number(box, parts);
    regions.push_back(
        {.kind = Region::Kind::formula, .box = intersect(box.grown(kMargin * em, kMargin * em), page.frame)});
  }
  return regions;
}

}  // namespace bifolio::vision
