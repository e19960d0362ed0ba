#include "query/terms.h"

#include <algorithm>
#include <array>

#include "model/error.h"
#include "model/unicode.h"
#include "query/fold.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

constexpr std::size_t kLongestQuery = 2'000;
constexpr float kPartWeight = 0.3F;       // Of one part of a hyphenated word.
constexpr float kNeighbourWeight = 0.5F;  // Of two words that are neighbours in the query too.

// The frame of a question, which says nothing of what is sought.
constexpr auto kFillers = std::to_array<std::string_view>(
    {"a",  "an", "and", "are", "as", "at",   "be",  "by", "do",  "does", "for",  "from",  "how", "in",
     "is", "it", "of",  "on",  "or", "that", "the", "to", "was", "what", "when", "which", "who", "with"});

std::uint64_t hash_of(std::string_view word) { return std::ranges::fold_left(word, kEmptyHash, hashed); }

std::string_view stem_of(std::string_view word) {
  constexpr std::size_t kShortestStem = 3;
  const auto strip = [&](std::string_view ending, std::size_t keep) {
    const bool strips = word.size() >= ending.size() + keep && word.ends_with(ending);
    if (strips) word.remove_suffix(ending.size());
    return strips;
  };
  if (strip("ies", kShortestStem) || strip("ied", kShortestStem)) return word;
  if (!word.ends_with("ss") && !word.ends_with("us") && !word.ends_with("is")) strip("s", kShortestStem);
  if (!strip("ing", kShortestStem + 1) && !strip("ed", kShortestStem + 1) && !strip("e", kShortestStem + 1))
    strip("y", kShortestStem);
  return word;
}

class Splitter {
 public:
  explicit Splitter(std::vector<Term>& terms) : terms_(terms) {}

  // From the byte `from` to the end of the text, which ends a term.
  void split(std::string_view text, std::size_t from) {
    for (std::string_view rest = text.substr(from); !rest.empty();) {
      const std::uint32_t begin = text.size() - rest.size();
      const char32_t raw = take_code_point(rest);
      const std::uint32_t end = text.size() - rest.size();
      if (raw < 0x80) {
        take(to_lower(raw), false, begin, end, rest);
        continue;
      }
      const Folded folded = fold_spelling(raw);
      if (folded.size == 0 && !word_.empty()) end_ = end;
      const bool shifted = render::script_of(raw) != render::Script::level;
      for (const char32_t c : folded) take(c, shifted, begin, end, rest);
    }
    finish();
  }

 private:
  enum class Sort : std::uint8_t { letter, digit, shifted, alone };

  void take(char32_t c, bool shifted, std::uint32_t begin, std::uint32_t end, std::string_view rest) {
    const bool in_number =
        (c == '.' || c == ',') && sort_ == Sort::digit && !word_.empty() && is_digit(first_code_point(rest));
    if (!in_number && !is_word_character(c)) {
      const bool follows_word = !word_.empty();
      finish();
      // A space after the hyphen is a line break that was left in.
      hyphenated_ = follows_word ? c == '-' || c == '_' : hyphenated_ && c == ' ';
      if (!hyphenated_) previous_.clear();
      return;
    }
    const Sort sort = shifted                    ? Sort::shifted
                      : in_number || is_digit(c) ? Sort::digit
                      : stands_alone(c)          ? Sort::alone
                                                 : Sort::letter;
    if (sort != sort_ || sort == Sort::alone) finish();
    if (word_.empty()) begin_ = begin;
    sort_ = sort;
    end_ = end;
    if (c != ',') append_utf8(word_, c);
  }

  void finish() {
    if (word_.empty()) return;
    // "10-20" is not 1020.
    const bool joins = !previous_.empty() && sort_ != Sort::alone &&
                       !(is_digit(word_.front()) && is_digit(previous_.back()));
    if (joins) terms_.back().joined = hash_of(stem_of(previous_ + word_));
    const std::string_view stem = stem_of(word_);
    const std::uint64_t stem_hash = hash_of(stem);
    terms_.push_back({std::ranges::fold_left(std::string_view(word_).substr(stem.size()), stem_hash, hashed),
                      stem_hash, 0, begin_, end_});
    if (sort_ == Sort::alone) word_.clear();
    previous_.swap(word_);
    word_.clear();
  }

  std::vector<Term>& terms_;
  std::string word_, previous_;  // `previous_` is kept while the next word could join it.
  Sort sort_ = Sort::letter;
  std::uint32_t begin_ = 0, end_ = 0;
  bool hyphenated_ = false;
};

// Ideographs are sought in overlapping pairs, since nothing marks where their words end.
void add_words(std::vector<Clause>& clauses, std::string_view text) {
  std::vector<Term> terms;
  Splitter(terms).split(text, 0);
  const auto is_alone = [&](std::size_t i) {
    return i < terms.size() && stands_alone(first_code_point(text.substr(terms[i].begin)));
  };
  const auto add = [&](std::size_t first, std::size_t last, float weight, bool named) {
    const std::string_view words = text.substr(terms[first].begin, terms[last - 1].end - terms[first].begin);
    clauses.push_back(
        {{terms.begin() + first, terms.begin() + last}, weight, false, std::string(named ? words : "")});
  };
  for (std::size_t first = 0, last = 0, earlier = 0; first < terms.size();
       earlier = std::exchange(first, last)) {
    last = first + 1;
    while (last < terms.size() &&
           (is_alone(first) ? is_alone(last) && terms[last].begin == terms[last - 1].end
                            : terms[last - 1].joined != 0))
      ++last;
    const bool is_split = is_alone(first) && last - first > 2;
    add(first, last, 1, !is_split);
    for (std::size_t i = first; is_split && i + 1 < last; ++i) add(i, i + 2, 1, true);
    for (std::size_t i = first; !is_alone(first) && last - first > 1 && i < last; ++i)
      if (terms[i].end - terms[i].begin > 2) add(i, i + 1, kPartWeight, false);
    if (first > 0) add(earlier, last, kNeighbourWeight, false);
  }
}

}  // namespace

void append_terms(std::vector<Term>& terms, const Text& text) {
  const std::string_view plain = text.plain;
  Splitter splitter(terms);
  std::size_t done = 0;
  for (const auto& [begin, end, style] : text.spans) {
    if (!style.struck && !style.superscript && !style.subscript) continue;
    splitter.split(plain.substr(0, begin), done);
    splitter.split(plain.substr(0, end), begin);
    done = end;
  }
  splitter.split(plain, done);
}

bool Clause::matches(std::span<const Term> from) const {
  std::size_t i = 0;
  for (std::size_t j = 0; j < terms.size(); ++i, ++j) {
    if (i >= from.size()) return false;
    if (quoted ? from[i].key == terms[j].key : from[i].stem == terms[j].stem) continue;
    if (from[i].joined == terms[j].stem)
      ++i;
    else if (j + 1 < terms.size() && terms[j].joined == from[i].stem)
      ++j;
    else
      return false;
  }
  return true;
}

std::vector<Clause> parse_query(std::string_view query) {
  if (query.size() > kLongestQuery)
    fail(ErrorCode::bad_argument, "The query is over {} bytes long. Give a few words.", kLongestQuery);
  std::vector<std::string> pieces(1);  // Outside and inside quotation marks, in turn.
  for (const char32_t c : to_utf32(query)) {
    if (std::u32string_view(U"\"“”„＂「」").contains(c))
      pieces.emplace_back();
    else
      append_utf8(pieces.back(), c);
  }
  std::vector<Clause> clauses;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i % 2 == 0 || i + 1 == pieces.size()) {
      add_words(clauses, pieces[i]);
      continue;
    }
    Clause phrase{.quoted = true, .text = '"' + pieces[i] + '"'};
    append_terms(phrase.terms, {pieces[i]});
    if (!phrase.terms.empty()) clauses.push_back(std::move(phrase));
  }
  if (clauses.empty()) fail(ErrorCode::bad_argument, "The query has no words to look for.");

  const auto is_filler = [](const Term& term) {
    return std::ranges::any_of(kFillers, [&](std::string_view word) { return hash_of(word) == term.key; });
  };
  const auto says_nothing = [&](const Clause& clause) {
    return !clause.quoted && (clause.text.empty() ? std::ranges::any_of(clause.terms, is_filler)
                                                  : std::ranges::all_of(clause.terms, is_filler));
  };
  if (!std::ranges::all_of(clauses, says_nothing)) std::erase_if(clauses, says_nothing);
  return clauses;
}

}  // namespace bifolio::query
