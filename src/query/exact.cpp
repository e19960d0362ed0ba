// Both texts become glyphs: visible characters, typography folded away, each knowing what came before it.
// The quote must then match glyph for glyph. The few liberties are those of someone copying honestly:
//  - a hyphen at the end of a printed line may be there or not, between letters;
//  - a footnote's reference, and a list's number, may be left out;
//  - notes, figures and tables may be passed over between two passages of running text;
//  - spaces count only where they make words or numbers;
//  - case counts, except in the first letter and in words set in capitals.
// A match that begins or ends inside a word or a number of the document is none.
#include "query/exact.h"

#include <algorithm>
#include <optional>
#include <set>

#include "model/unicode.h"
#include "query/fold.h"

namespace bifolio::query {
namespace {

constexpr int kShoutedLetters = 4;  // Shorter capitals are units and acronyms, where case is meaning.
constexpr int kWordBeforeNote = 3;  // A raised mark after fewer letters is an exponent, as in "km²".
constexpr int kYearDigits = 4;
constexpr int kLongestReference = 12;

struct Glyph {
  char32_t c = 0;
  int segment = 0;
  std::uint32_t begin = 0, end = 0;
  int skip_to = 0;      // When this begins something that a quote may leave out, the glyph after it.
  bool spaced = false;  // White space, or the start of a segment, comes before it.
  bool starts_line = false;
  bool raised = false, lowered = false;
  bool shouted = false;
  bool hyphen = false;  // Was a hyphen, not a dash.
};

using Glyphs = std::vector<Glyph>;

bool is_superscript(char32_t c) { return c == U'¹' || c == U'²' || c == U'³' || (c >= U'⁰' && c <= U'ⁿ'); }
bool is_bullet(char32_t c) { return c > 0x2000 && std::u32string_view(U"•‣◦▪■●").contains(c); }
bool is_spelt(char32_t c) { return is_word_character(c) && !is_digit(c); }
bool is_separator(char32_t c) { return c == '.' || c == ','; }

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
    exponent = raw == '^' ? is_digit(first_code_point(rest)) : exponent && is_digit(raw);
    for (const char32_t c : fold_typography(raw)) {
      spaced |= c <= ' ' || is_bullet(c);
      const bool doubles_dash = c == '-' && !spaced && glyphs.back().c == '-';
      if (doubles_dash) glyphs.back().hyphen = false;
      if (c <= ' ' || is_bullet(c) || doubles_dash || (c == '^' && exponent)) continue;
      glyphs.push_back({c, index, begin, static_cast<std::uint32_t>(text.size() - rest.size()), 0, spaced,
                        starts_line || any_line,
                        exponent || is_superscript(raw) || (style && style->superscript),
                        style && style->subscript, false, raw == '-' || raw == U'‐' || raw == U'‑'});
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

// Whether the raised glyphs from `first` on refer to a note, rather than raise something to a power.
bool is_reference(const Glyphs& glyphs, int first) {
  const auto run = [&](bool (*belongs)(char32_t)) {
    int count = 0;
    while (count < first && belongs(glyphs[first - count - 1].c) && !glyphs[first - ++count].spaced) {
    }
    return count;
  };
  if (first == 0 || glyphs[first].spaced || stands_alone(glyphs[first - 1].c)) return true;
  if (is_digit(glyphs[first - 1].c)) return is_digit(glyphs[first].c) && run(is_digit) == kYearDigits;
  return !is_spelt(glyphs[first - 1].c) || run(is_spelt) >= kWordBeforeNote;
}

Glyphs glyphs_of(std::span<const Segment> segments, int first, int last) {
  Glyphs glyphs;
  int aside = -1;  // The first glyph of the asides since the last running text.
  for (int index = first; index < last; ++index) {
    const Segment& segment = segments[index];
    const int start = glyphs.size();
    append_glyphs(glyphs, segment, index);
    const int size = glyphs.size();
    if (start == size) continue;
    for (int i = start; i < size; ++i) {
      if (!glyphs[i].raised || (i > start && glyphs[i - 1].raised)) continue;
      int end = i;
      while (end < size && glyphs[end].raised) ++end;
      if (end - i <= kLongestReference && is_reference(glyphs, i)) glyphs[i].skip_to = end;
    }
    if (segment.marker_size > 0)
      glyphs[start].skip_to = std::ranges::lower_bound(glyphs.begin() + start, glyphs.end(),
                                                       segment.marker_size, {}, &Glyph::begin) -
                              glyphs.begin();
    if (!is_aside(segment) && aside > 0) glyphs[aside].skip_to = start;
    if (!is_aside(segment) || aside < 0) aside = is_aside(segment) ? start : -1;
  }
  mark_capitals(glyphs);
  return glyphs;
}

class Matcher {
 public:
  Matcher(Glyphs text, Glyphs quote) : text_(std::move(text)), quote_(std::move(quote)) {}

  std::vector<Occurrence> find(std::size_t most) {
    std::vector<Occurrence> found;
    for (int i = 0; !quote_.empty() && i < std::ssize(text_) && found.size() < most; ++i) {
      if (to_lower(text_[i].c) != to_lower(quote_[0].c) || !may_begin(i)) continue;
      if (std::optional<Occurrence> occurrence = match_from(i)) found.push_back(std::move(*occurrence));
    }
    return found;
  }

 private:
  // The next glyphs to compare, the text's glyph that matched last, and what was passed since.
  struct State {
    int i = 0, j = 0, previous = -1;
    bool spaced = false, hyphenated = false;
    Occurrence matched;
  };

  // The glyph at `i`, if it touches its neighbour towards the match; 0 otherwise.
  char32_t touching(int i, int spaced_at) const {
    const bool inside = i >= 0 && i < std::ssize(text_);
    return inside && !text_[spaced_at].spaced ? text_[i].c : 0;
  }
  char32_t before(int i) const { return touching(i - 1, i); }
  char32_t after(int i) const { return touching(i + 1, i + 1); }

  // Whether the glyph carries on the word or the number of the one before it.
  bool carries_on(int i) const {
    if (i >= std::ssize(text_) || !before(i)) return false;
    const Glyph &left = text_[i - 1], &right = text_[i];
    if ((right.raised && right.skip_to > 0) || (left.raised && !right.raised)) return false;
    if (is_word_character(left.c) && is_word_character(right.c))
      return is_digit(left.c) == is_digit(right.c) ? !stands_alone(left.c) && !stands_alone(right.c)
                                                   : right.raised || right.lowered;
    if (is_separator(right.c)) return is_digit(left.c) && is_digit(after(i)) && !text_[i + 1].raised;
    if (is_separator(left.c) && is_digit(right.c))
      return is_digit(before(i - 1)) || (left.c == '.' && !is_spelt(before(i - 1)));
    if (left.hyphen && is_spelt(right.c)) return is_spelt(before(i - 1));
    return is_spelt(left.c) && (right.hyphen ? is_spelt(after(i)) : right.c == '\'' && after(i) == 't');
  }

  bool may_begin(int i) const {
    const bool is_amount = is_digit(text_[i].c) || (!is_word_character(text_[i].c) && is_digit(after(i)));
    const bool is_signed = is_amount && before(i) == '-' && !is_word_character(before(i - 1));
    return !is_signed && !carries_on(i);
  }

  bool is_same(const State& at) const {
    const Glyph &a = text_[at.i], &b = quote_[at.j];
    if (a.c != b.c && (to_lower(a.c) != to_lower(b.c) || !(at.j == 0 || a.shouted || b.shouted)))
      return false;
    if (at.j == 0) return true;
    const Glyph& left = text_[at.previous];
    const bool spaced = at.spaced || a.spaced, shifts = left.raised != a.raised || left.lowered != a.lowered;
    if (is_digit(left.c) && is_digit(a.c))
      return spaced                    ? b.spaced
             : left.raised == a.raised ? !b.spaced && quote_[at.j - 1].raised == b.raised
                                       : b.spaced || quote_[at.j - 1].raised != b.raised;
    if (spaced == b.spaced || shifts || at.hyphenated) return true;
    if (is_separator(left.c) && is_digit(a.c)) return at.j >= 2 && is_spelt(quote_[at.j - 2].c);
    return !is_spelt(left.c) || !is_spelt(a.c) || stands_alone(left.c) || stands_alone(a.c);
  }

  void add_branches(const State& at, std::vector<State>& open) {
    const Glyph& glyph = text_[at.i];
    const auto branch = [&](int i, int j, bool hyphenated) {
      if (tried_.emplace(i, j, at.previous).second)
        open.push_back({i, j, at.previous, at.spaced || (i > at.i && glyph.spaced),
                        hyphenated || at.hyphenated, at.matched});
    };
    if (glyph.skip_to > at.i) branch(glyph.skip_to, at.j, false);
    if (!is_spelt(text_[at.previous].c)) return;
    const bool ends_line =
        at.i + 1 < std::ssize(text_) && text_[at.i + 1].starts_line && is_spelt(text_[at.i + 1].c);
    if (glyph.hyphen && !glyph.spaced && ends_line) branch(at.i + 1, at.j, true);
    if (quote_[at.j].hyphen && glyph.starts_line && !glyph.spaced && is_spelt(glyph.c) &&
        at.j + 1 < std::ssize(quote_))
      branch(at.i, at.j + 1, true);
  }

  std::optional<Occurrence> match_from(int first) {
    std::vector<State> open{{.i = first}};
    while (!open.empty()) {
      State at = std::move(open.back());
      open.pop_back();
      while (at.j < std::ssize(quote_) && at.i < std::ssize(text_)) {
        if (at.j > 0) add_branches(at, open);
        if (!is_same(at)) break;
        const Glyph& glyph = text_[at.i];
        if (at.matched.empty() || at.matched.back().segment != glyph.segment)
          at.matched.push_back({glyph.segment, glyph.begin});
        at.matched.back().end = glyph.end;
        at.previous = at.i++;
        ++at.j;
        at.spaced = at.hyphenated = false;
      }
      if (at.j == std::ssize(quote_) && !carries_on(at.i)) return at.matched;
    }
    return {};
  }

  Glyphs text_, quote_;
  std::set<std::tuple<int, int, int>> tried_;
};

}  // namespace

bool is_aside(const Segment& segment) {
  using enum BlockKind;
  return !std::ranges::contains(std::array{paragraph, heading, list_item, code, formula}, segment.kind);
}

std::vector<Occurrence> find_exact(std::span<const Segment> segments, int first, int last,
                                   std::string_view quote, std::size_t most) {
  const Segment quoted{.text = {std::string(quote)}};
  return Matcher(glyphs_of(segments, first, last), glyphs_of({&quoted, 1}, 0, 1)).find(most);
}

}  // namespace bifolio::query
