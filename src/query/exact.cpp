// The quote must match the text glyph for glyph. The few liberties are those of someone copying honestly:
//  - a hyphen at the end of a printed line may be there or not, between letters, which is a guess;
//  - a footnote's reference, a list's number or bullet, and a dotted leader may be there or not;
//  - notes, figures and tables may be passed over between two passages of running text;
//  - a formula may be quoted as TeX, with or without dollars and braces, or by its symbols;
//  - a full stop may close the quote where the text has another mark or ends;
//  - spaces count only where they make words or numbers;
//  - case counts, except in the first letter and in words set in capitals.
// A match that begins or ends inside a word or a number of the document is none.
#include "query/exact.h"

#include <algorithm>
#include <optional>
#include <set>

#include "model/tex.h"
#include "model/unicode.h"
#include "query/fold.h"
#include "query/glyphs.h"

namespace bifolio::query {
namespace {

using render::Script;

bool is_separator(char32_t c) { return c == '.' || c == ','; }

class Matcher {
 public:
  Matcher(Glyphs text, Glyphs quote) : text_(std::move(text)), quote_(std::move(quote)) {}

  std::vector<Match> find(std::size_t most) {
    std::vector<Match> found;
    for (int i = 0; !quote_.empty() && i < std::ssize(text_) && found.size() < most; ++i) {
      const bool may_match =
          to_lower(text_[i].c) == to_lower(quote_[0].c) || text_[i].starts_passage || text_[i].math;
      if (!may_match || !may_begin(i)) continue;
      if (std::optional<Match> match = match_from(i)) found.push_back(std::move(*match));
    }
    return found;
  }

 private:
  // The next glyphs to compare, the text's glyph that matched last, and what was passed since.
  struct State {
    int i = 0, j = 0, previous = -1;
    bool spaced = false, hyphenated = false;
    Match matched;
  };

  // The glyph at `i`, if it touches its neighbour towards the match; 0 otherwise.
  char32_t touching(int i, int spaced_at) const {
    const bool inside = i >= 0 && i < std::ssize(text_);
    return inside && !text_[spaced_at].spaced ? text_[i].c : 0;
  }
  char32_t before(int i) const { return touching(i - 1, i); }
  char32_t after(int i) const { return touching(i + 1, i + 1); }

  bool is_signed_exponent(int i) const {
    return text_[i].raised() && (text_[i].c == '-' || text_[i].c == '+') && is_digit(after(i));
  }

  // Whether the glyph carries on the word or the number of the one before it.
  bool carries_on(int i) const {
    if (i >= std::ssize(text_) || !before(i)) return false;
    const Glyph &left = text_[i - 1], &right = text_[i];
    if ((right.raised() && right.skip_to > 0) || (left.raised() && !right.raised())) return false;
    if (is_word_character(left.c) && is_word_character(right.c))
      return is_digit(left.c) == is_digit(right.c) ? !stands_alone(left.c) && !stands_alone(right.c)
                                                   : right.script != Script::level;
    if (is_signed_exponent(i)) return true;
    if (is_separator(right.c)) return is_digit(left.c) && is_digit(after(i)) && !text_[i + 1].raised();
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
    if (a.c != b.c && (to_lower(a.c) != to_lower(b.c) || !(at.previous < 0 || a.shouted || b.shouted)))
      return false;
    if (at.previous < 0) return true;
    const Glyph& left = text_[at.previous];
    const bool spaced = at.spaced || a.spaced, shifts = left.script != a.script;
    const bool quote_shifts = quote_[at.j - 1].script != b.script;
    if (is_digit(left.c) && is_digit(a.c)) {
      if (spaced) return b.spaced;
      if (!shifts) return !b.spaced && !quote_shifts;
      const bool is_exponent = a.script != Script::level && a.skip_to == 0;
      return (quote_shifts && a.script == b.script) || (b.spaced && !is_exponent);
    }
    // 10⁻³ is not 10-3.
    if (is_digit(left.c) && left.script == Script::level && (a.c == '-' || a.c == '+') &&
        shifts != quote_shifts)
      return false;
    if (spaced == b.spaced || shifts || at.hyphenated || (left.math && a.math && !is_digit(a.c))) return true;
    if (is_separator(left.c) && is_digit(a.c))
      return at.j >= 2 && (is_spelt(quote_[at.j - 2].c) || quote_[at.j - 2].c == '.');
    return !is_spelt(left.c) || !is_spelt(a.c) || stands_alone(left.c) || stands_alone(a.c);
  }

  // The word whose head ends with the glyph `left`, and whose tail begins with `right`.
  BrokenWord broken_word(int left, int right) const {
    BrokenWord word;
    int first = left;
    while (is_word_character(before(first)) && !stands_alone(text_[first].c)) --first;
    for (; first <= left; ++first) append_utf8(word.head, text_[first].c);
    append_utf8(word.tail, text_[right].c);
    for (; is_word_character(after(right)) && !stands_alone(after(right)); ++right)
      append_utf8(word.tail, after(right));
    return word;
  }

  void advance(State& at, int glyphs) const {
    const Glyph &first = text_[at.i], &last = text_[at.i + glyphs - 1];
    Occurrence& place = at.matched.place;
    if (place.empty() || place.back().segment != first.segment) place.push_back({first.segment, first.begin});
    place.back().end = last.end;
    if (at.previous >= 0 && (first.broken || at.hyphenated))
      at.matched.guesses.push_back(broken_word(at.previous, at.i));
    at.i += glyphs;
    at.previous = at.i - 1;
    ++at.j;
    at.spaced = at.hyphenated = false;
  }

  // How many glyphs of the text spell the quote's next symbol in TeX; 0 if they do not.
  int command_length(const State& at) const {
    if (!text_[at.i].math || text_[at.i].c != '\\') return 0;
    const std::string name = tex::spelling(quote_[at.j].c);
    const int end = at.i + std::ssize(name);
    if (name.size() < 2 || end > std::ssize(text_) || (is_letter(name.back()) && is_letter(after(end - 1))))
      return 0;
    return std::ranges::equal(std::span(text_).subspan(at.i, name.size()), name, {}, &Glyph::c,
                              [](char c) { return char32_t(c); })
               ? name.size()
               : 0;
  }

  // Opens the other ways to go on from here.
  void add_branches(const State& at, std::vector<State>& open) {
    const Glyph &glyph = text_[at.i], &quoted = quote_[at.j];
    const auto branch = [&](int i, int j, bool hyphenated = false) {
      if (tried_.emplace(i, j, at.previous).second)
        open.push_back({i, j, at.previous, at.spaced || (i > at.i && glyph.spaced),
                        hyphenated || at.hyphenated, at.matched});
    };
    const bool has_more = at.j + 1 < std::ssize(quote_);
    const bool is_marker =
        has_more && quote_[at.j + 1].spaced &&
        (is_bullet(quoted.c) || quoted.c == 'o' || (quoted.c == '-' && !is_digit(glyph.c)));
    if ((is_marker && glyph.starts_passage) || (quoted.c == '$' && glyph.math && has_more))
      branch(at.i, at.j + 1);
    if (const int length = command_length(at)) advance(open.emplace_back(at), length);
    if (at.previous < 0) return;
    if (glyph.skip_to > at.i) branch(glyph.skip_to, at.j);
    if (!is_spelt(text_[at.previous].c)) return;
    const bool ends_line =
        at.i + 1 < std::ssize(text_) && text_[at.i + 1].starts_line && is_spelt(text_[at.i + 1].c);
    if (glyph.hyphen && !glyph.spaced && ends_line) branch(at.i + 1, at.j, true);
    if (quoted.hyphen && glyph.broken && has_more) branch(at.i, at.j + 1, true);
  }

  bool is_finished(const State& at) const {
    if (at.previous < 0 || at.i != at.previous + 1 || at.j + 1 < std::ssize(quote_) || carries_on(at.i))
      return false;
    if (at.j == std::ssize(quote_)) return true;
    const bool pauses = at.i == std::ssize(text_) || text_[at.i].segment != text_[at.previous].segment ||
                        std::u32string_view(U",;:(").contains(text_[at.i].c);
    return quote_[at.j].c == '.' && pauses;
  }

  std::optional<Match> match_from(int first) {
    std::vector<State> open{{.i = first}};
    while (!open.empty()) {
      State at = std::move(open.back());
      open.pop_back();
      while (at.j < std::ssize(quote_)) {
        if (at.previous >= 0 && text_[at.previous].math && quote_[at.j].c == '$' &&
            !(at.i < std::ssize(text_) && text_[at.i].c == '$')) {
          ++at.j;
          continue;
        }
        if (at.i == std::ssize(text_)) break;
        add_branches(at, open);
        if (!is_same(at)) break;
        advance(at, 1);
      }
      if (is_finished(at)) return at.matched;
    }
    return {};
  }

  Glyphs text_, quote_;
  std::set<std::tuple<int, int, int>> tried_;
};

}  // namespace

std::vector<Match> find_exact(std::span<const Segment> segments, int first, int last, std::string_view quote,
                              std::size_t most) {
  const Segment quoted{.text = {std::string(quote)}};
  return Matcher(glyphs_of(segments, first, last), glyphs_of({&quoted, 1}, 0, 1)).find(most);
}

}  // namespace bifolio::query
