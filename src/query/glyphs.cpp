#include "query/glyphs.h"

#include <algorithm>
#include <array>

#include "model/unicode.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

constexpr int kShoutedLetters = 4;  // Shorter capitals are units and acronyms, where case is meaning.
constexpr int kWordBeforeNote = 3;  // A raised mark after fewer letters is an exponent, as in "km²".
constexpr int kYearDigits = 4;
constexpr int kLeaderDots = 5;  // More than an ellipsis and a full stop.
constexpr int kLongestReference = 12;

bool is_superscript(char32_t c) { return c == U'¹' || c == U'²' || c == U'³' || (c >= U'⁰' && c <= U'ⁿ'); }

// What a symbol font's bullet becomes when it is copied: it stands for no character in particular.
bool is_symbol_code(char32_t c) { return c >= 0xF020 && c <= 0xF0FF; }

void append_glyphs(Glyphs& glyphs, const Segment& segment, int index) {
  const std::string_view text = segment.text.plain;
  const bool any_line = segment.is_row() && segment.stretches[0].part.block->origin != Origin::office;
  auto stretch = segment.stretches.begin();
  auto span = segment.text.spans.begin();
  bool spaced = true, starts_line = true, exponent = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::uint32_t begin = text.size() - rest.size();
    const char32_t raw = take_code_point(rest);
    for (; stretch != segment.stretches.end() && stretch->begin <= begin; ++stretch) starts_line = true;
    while (span != segment.text.spans.end() && span->end <= begin) ++span;
    const Style* style = span != segment.text.spans.end() && span->begin <= begin ? &span->style : nullptr;
    const bool math = style && style->math;
    const bool opens_exponent = raw == '^' || (raw == '{' && exponent);
    exponent = opens_exponent ? is_digit(first_code_point(rest.substr(raw == '^' && rest.starts_with('{'))))
                              : exponent && is_digit(raw);
    if ((exponent && opens_exponent) || (begin == 0 && is_symbol_code(raw) && rest.starts_with(' ')))
      continue;
    for (const char32_t c : fold_typography(raw)) {
      spaced |= c <= ' ' || (math && c == '{');
      const bool doubles_dash = c == '-' && !spaced && glyphs.back().c == '-';
      if (doubles_dash) glyphs.back().hyphen = false;
      if (c <= ' ' || doubles_dash) continue;
      glyphs.push_back({.c = c,
                        .segment = index,
                        .begin = begin,
                        .end = static_cast<std::uint32_t>(text.size() - rest.size()),
                        .spaced = spaced,
                        .starts_line = starts_line || any_line,
                        .raised = exponent || is_superscript(raw) || (style && style->superscript),
                        .lowered = style && style->subscript,
                        .hyphen = raw == '-' || raw == U'‐' || raw == U'‑',
                        .math = math});
      if (math && (c == '{' || c == '}' || c == '_')) glyphs.back().skip_to = glyphs.size();
      spaced = starts_line = false;
    }
  }
}

void mark_capitals(std::span<Glyph> glyphs) {
  for (auto first = glyphs.begin(); first != glyphs.end();) {
    const auto last =
        std::find_if(first + 1, glyphs.end(), [](const Glyph& g) { return g.spaced || !is_spelt(g.c); });
    const auto capitals = std::count_if(first, last, [](const Glyph& g) { return is_upper(g.c); });
    const bool shouted = capitals >= kShoutedLetters &&
                         std::none_of(first, last, [](const Glyph& g) { return is_lower(g.c); });
    for (; first != last; ++first) first->shouted = shouted;
  }
}

void mark_leaders(Glyphs& glyphs, int first) {
  for (int end = glyphs.size(), i = end - 1; i >= first; --i) {
    if (glyphs[i].c != '.') end = i;
    if (end - i < kLeaderDots) continue;
    glyphs[i].skip_to = end;
    glyphs[i].spaced = true;
  }
}

// Whether the raised glyphs from `first` on refer to a note, rather than raise something to a power.
bool is_reference(const Glyphs& glyphs, int first) {
  const auto run = [&](bool (*belongs)(char32_t)) {
    int start = first;
    while (start > 0 && !glyphs[start].spaced && belongs(glyphs[start - 1].c)) --start;
    return first - start;
  };
  if (glyphs[first].math) return false;
  if (first == 0 || glyphs[first].spaced || stands_alone(glyphs[first - 1].c)) return true;
  if (is_digit(glyphs[first - 1].c)) return is_digit(glyphs[first].c) && run(is_digit) == kYearDigits;
  return !is_spelt(glyphs[first - 1].c) || run(is_spelt) >= kWordBeforeNote;
}

}  // namespace

Glyphs glyphs_of(std::span<const Segment> segments, int first, int last) {
  Glyphs glyphs;
  int aside = -1;  // The first glyph of the asides since the last running text.
  for (int index = first; index < last; ++index) {
    const Segment& segment = segments[index];
    const int start = glyphs.size();
    append_glyphs(glyphs, segment, index);
    const int size = glyphs.size();
    if (start == size) continue;
    glyphs[start].starts_passage = !segment.is_row();
    mark_leaders(glyphs, start);
    for (int i = start; i < size; ++i) {
      if (!glyphs[i].raised || (i > start && glyphs[i - 1].raised)) continue;
      int end = i;
      while (end < size && glyphs[end].raised) ++end;
      if (end - i <= kLongestReference && is_reference(glyphs, i)) glyphs[i].skip_to = end;
    }
    const int text_start = std::ranges::lower_bound(glyphs.begin() + start, glyphs.end(), segment.marker_size,
                                                    {}, &Glyph::begin) -
                           glyphs.begin();
    if (text_start > start) glyphs[start].skip_to = text_start;
    if (text_start > start && !is_word_character(glyphs[text_start - 1].c))
      glyphs[text_start - 1].skip_to = text_start;
    if (!is_aside(segment) && aside > 0) glyphs[aside].skip_to = start;
    if (!is_aside(segment) || aside < 0) aside = is_aside(segment) ? start : -1;
  }
  mark_capitals(glyphs);
  return glyphs;
}

bool is_spelt(char32_t c) { return is_word_character(c) && !is_digit(c); }

// Dots, geometric shapes and arrowheads.
bool is_bullet(char32_t c) {
  return c == U'•' || c == U'‣' || c == U'·' || (c >= U'■' && c <= U'◿') || (c >= U'❖' && c <= U'➿') ||
         is_symbol_code(c);
}

bool is_aside(const Segment& segment) {
  using enum BlockKind;
  return !std::ranges::contains(std::array{paragraph, heading, list_item, code, formula}, segment.kind);
}

}  // namespace bifolio::query
