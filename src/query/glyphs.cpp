#include "query/glyphs.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "model/unicode.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

constexpr int kShoutedLetters = 4;  // Shorter capitals are units and acronyms, where case is meaning.
constexpr int kWordBeforeNote = 3;  // A raised mark after fewer letters is an exponent, as in "km²".
constexpr int kLeaderDots = 5;      // More than an ellipsis and a full stop.
constexpr int kLongestReference = 12;

bool is_sign(char32_t c) { return c == '-' || c == '+' || c == U'−'; }

// Whether the text after a caret begins with a number, as in "^2", "^-2" and "^{2}".
bool is_exponent(std::string_view text) {
  if (text.starts_with('{')) text.remove_prefix(1);
  if (is_sign(first_code_point(text))) take_code_point(text);
  return is_digit(first_code_point(text));
}

// What a symbol font's bullet becomes when it is copied: it stands for no character in particular.
bool is_symbol_code(char32_t c) { return c >= 0xF020 && c <= 0xF0FF; }

void append_glyphs(Glyphs& glyphs, const Segment& segment, int index) {
  const std::string_view text = segment.text.plain;
  // Where a printed cell's lines broke is not known, so any space in it may be such a place.
  const bool is_printed_row = segment.is_row() && segment.stretches[0].part.block->origin != Origin::office;
  auto stretch = segment.stretches.begin();
  render::StyleCursor styles(segment.text);
  bool spaced = true, starts_line = true, exponent = false, struck = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::uint32_t begin = text.size() - rest.size();
    const char32_t raw = take_code_point(rest);
    const std::uint32_t end = text.size() - rest.size();
    for (; stretch != segment.stretches.end() && stretch->begin <= begin; ++stretch) starts_line = true;
    const Style& style = styles.at(begin);
    const bool was_struck = std::exchange(struck, style.struck), math = style.math;
    if (struck) {
      // A space at either end of a strike still parts the words around it.
      spaced |= is_space(raw) && (!was_struck || !styles.at(end).struck);
      continue;
    }
    const bool opens_exponent = raw == '^' || (raw == '{' && exponent);
    const bool signs_exponent = exponent && is_sign(raw) && !is_digit(text[begin - 1]);
    exponent = opens_exponent ? is_exponent(rest) : exponent && (is_digit(raw) || signs_exponent);
    if ((exponent && opens_exponent) || (begin == 0 && is_symbol_code(raw) && rest.starts_with(' ')))
      continue;
    bool broken = std::ranges::binary_search(segment.text.dropped_hyphens, begin);
    for (const char32_t c : fold_typography(raw)) {
      spaced |= c <= ' ' || (math && c == '{');
      const bool doubles_dash = c == '-' && !spaced && glyphs.back().c == '-';
      if (doubles_dash) glyphs.back().hyphen = false;
      if (c <= ' ' || doubles_dash) continue;
      glyphs.push_back({.c = c,
                        .segment = index,
                        .begin = begin,
                        .end = end,
                        .spaced = spaced,
                        .starts_line = starts_line || (is_printed_row && spaced),
                        .broken = std::exchange(broken, false),
                        .script = exponent ? render::Script::raised : render::script_of(raw, style),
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

bool is_year(std::u32string_view number) {
  return number.size() == 4 && number >= U"1500" && number < U"2100";
}

bool has_footnote(const Page& page, std::string_view marker) {
  return std::ranges::any_of(page.blocks, [&](const Block& block) {
    return block.kind == BlockKind::footnote && block.marker == marker;
  });
}

// Whether the raised glyphs [first, last) refer to a note, rather than raise something to a power.
bool is_reference(const Segment& segment, const Glyphs& glyphs, int first, int last) {
  const auto spelling = [&](int begin, int end) {
    return std::u32string(std::from_range,
                          std::span(glyphs).subspan(begin, end - begin) | std::views::transform(&Glyph::c));
  };
  const auto run_before = [&](bool (*belongs)(char32_t)) {
    int start = first;
    while (start > 0 && !glyphs[start].spaced && belongs(glyphs[start - 1].c)) --start;
    return spelling(start, first);
  };
  const Glyph& call = glyphs[first];
  if (call.math || is_sign(call.c)) return false;
  if (first == 0 || call.spaced || stands_alone(glyphs[first - 1].c)) return true;
  if (!is_digit(glyphs[first - 1].c))
    return !is_spelt(glyphs[first - 1].c) || run_before(is_spelt).size() >= kWordBeforeNote;
  if (std::u32string_view(U"*†‡§¶").contains(call.c)) return true;
  // Powers of ten and of one digit are common enough to meet a note's number by chance.
  const std::u32string number = run_before(is_digit);
  return (is_digit(call.c) && is_year(number)) ||
         (number.size() > 1 && number != U"10" &&
          has_footnote(*segment.stretch_at(call.begin).part.page, to_utf8(spelling(first, last))));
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
      if (!glyphs[i].raised() || (i > start && glyphs[i - 1].raised())) continue;
      int end = i;
      while (end < size && glyphs[end].raised()) ++end;
      if (end - i <= kLongestReference && is_reference(segment, glyphs, i, end)) glyphs[i].skip_to = end;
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
