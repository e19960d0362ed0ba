#include "vision/symbols/prose.h"

#include <algorithm>
#include <ranges>

#include "model/scanned_math.h"
#include "model/tex.h"
#include "model/unicode.h"

namespace bifolio::vision {
namespace {

constexpr std::size_t kLongestProduct = 6;  // Letters, as in "cosudu".
constexpr std::size_t kShortestName = 3;    // As likely "Sab" as "Fix", so left to the shapes of its letters.
constexpr float kUnsure = 0.6F;
constexpr float kNumberGap = 1;  // Ems between an equation and its number.

enum class Reading : std::uint8_t { symbols, article, maybe_word, word };

std::u32string longest_letters(std::u32string_view text) {
  std::u32string_view longest;
  for (const auto part :
       std::views::chunk_by(text, [](char32_t a, char32_t b) { return is_letter(a) && is_letter(b); }))
    if (is_letter(part[0]) && part.size() > longest.size()) longest = std::u32string_view(part);
  return std::u32string(longest);
}

Reading reading_of(const Run& run) {
  const std::u32string text = to_utf32(run.text), letters = longest_letters(text);
  if (std::ranges::count_if(text, is_unspaced) > 1) return Reading::word;
  if (run.direction != Direction::right)
    return is_sayable(letters) ? Reading::word : Reading::symbols;  // A fraction, read downward.
  const auto is_plain = [](char32_t c) {
    return is_letter(c) || std::u32string_view(U".,;:!?()-—'’\"“”").contains(c);
  };
  if (run.confidence < kUnsure || !std::ranges::all_of(text, is_plain))
    return letters.size() > kLongestProduct && is_sayable(letters) ? Reading::word : Reading::symbols;
  if ((is_common_word(letters) && is_lower(letters.back())) || text == U"i.e." || text == U"i.e.," ||
      text == U"e.g.,")
    return Reading::word;
  if (text.size() <= 2 && text.size() == letters.size()) return Reading::article;
  if (!is_sayable(letters) || (letters.size() == kShortestName && is_upper(letters[0])))
    return Reading::symbols;
  return letters.size() > kLongestProduct ||
                 (letters.size() > 3 && is_upper(letters[0]) && is_lower(letters[1]))
             ? Reading::word
             : Reading::maybe_word;
}

bool is_sign(std::span<const Run> line, std::size_t beside, std::size_t at) {
  return at < line.size() && std::u32string_view(U"=+−-").contains(
                                 (at < beside ? last_code_point : first_code_point)(line[at].text));
}

// The number of an item, an equation or a theorem, or a reference.
bool is_label(std::span<const Run> line, std::span<const Reading> readings, std::size_t at) {
  const std::string& text = line[at].text;
  const bool is_before_word = at + 1 < line.size() && readings[at + 1] >= Reading::maybe_word;
  if (text.size() == 3 && text.starts_with('(') && text.ends_with(')') && is_before_word &&
      !is_upper(text[1]) &&
      (at == 0 || readings[at - 1] >= Reading::maybe_word || line[at - 1].text.ends_with(';')))
    return true;
  if (text.find_first_not_of("0123456789.,:-()[]") != std::string::npos ||
      !std::ranges::any_of(text, [](char c) { return is_digit(c); }))
    return false;
  if (at == 0 && line.size() > 1 && (text.ends_with('.') || text.ends_with(".)"))) return true;
  const bool is_after_word = at > 0 && readings[at - 1] == Reading::word;
  if (is_after_word && is_upper(line[at - 1].text[0]) && !is_common_word(to_utf32(line[at - 1].text)))
    return !is_sign(line, at, at + 1);
  const auto is_far = [&](std::size_t other) {
    return other >= line.size() || x_overlap(line[at].box, line[other].box) < -kNumberGap * line[at].size;
  };
  return text.starts_with('[')
             ? !text.contains(',') && text.contains(']')
             : text.starts_with('(') && text.ends_with(')') && is_far(at - 1) && is_far(at + 1);
}

bool is_word(std::span<const Run> line, std::span<const Reading> readings, std::size_t at, bool has_formula) {
  const std::string& text = line[at].text;
  const auto is_worded = [&](std::size_t i) { return i < line.size() && readings[i] >= Reading::maybe_word; };
  const bool is_beside_sign = is_sign(line, at, at - 1) || is_sign(line, at, at + 1);
  switch (readings[at]) {
    case Reading::word:  // But not the "by" of "ax + by".
      return text.size() > 2 || !is_beside_sign;
    case Reading::maybe_word:
      return is_worded(at - 1) || is_worded(at + 1) ||
             (text.size() > kShortestName + 1 &&
              !(has_formula && (is_beside_sign || tex::is_function(text.substr(0, kShortestName)))));
    case Reading::article:
      return (text.size() == 2 ? is_lower(text[0]) : std::string_view("aAI").contains(text)) &&
             line.size() > 1 && (at == 0 || is_worded(at - 1)) &&
             (at + 1 == line.size() || is_worded(at + 1));
    case Reading::symbols:
      break;
  }
  return false;
}

}  // namespace

std::vector<bool> find_prose(const PageContent& page) {
  std::vector<bool> prose;
  const auto share_line = [](const Run& a, const Run& b) { return a.scanned_line == b.scanned_line; };
  for (const std::span<const Run> line : std::views::chunk_by(page.runs, share_line)) {
    const std::vector readings(std::from_range, line | std::views::transform(reading_of));
    const bool has_formula =
        line[0].scanned_line != kNone && reads_like_formula(page.scanned_lines[line[0].scanned_line].text);
    for (std::size_t i = 0; i < line.size(); ++i)
      prose.push_back(is_label(line, readings, i) || is_word(line, readings, i, has_formula));
  }
  return prose;
}

}  // namespace bifolio::vision
