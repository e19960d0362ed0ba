#include "query/verify.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <ranges>

#include "model/error.h"
#include "model/unicode.h"
#include "query/align.h"
#include "query/fold.h"
#include "query/glyphs.h"
#include "query/unmarked.h"
#include "query/words.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

constexpr std::size_t kLongestQuote = 20'000;
constexpr std::size_t kProbes = 12, kShortestProbe = 4, kLongestProbe = 14;
constexpr std::size_t kCommonProbe = 500;  // Found in more segments than this, it points nowhere.
constexpr std::size_t kLikelyPlaces = 16;
constexpr int kMostAsides = 200;  // Rows and notes between two parts of a sentence.

void append_letters(std::string& letters, std::string_view text) {
  while (!text.empty()) {
    const char32_t raw = take_code_point(text);
    if (raw < 0x80) {
      if (is_word_character(raw)) letters += static_cast<char>(to_lower(raw));
      continue;
    }
    for (const char32_t c : fold_spelling(raw))
      if (is_word_character(c)) append_utf8(letters, c);
  }
}

bool is_struck(const Style& style) { return style.struck; }
bool is_struck_or_raised(const Style& style) { return style.struck || style.superscript; }

std::string without(const Text& text, bool (*is_left_out)(const Style&)) {
  std::string rest;
  std::size_t done = 0;
  for (const StyledSpan& span : text.spans) {
    if (!is_left_out(span.style)) continue;
    rest.append(text.plain, done, span.begin - done);
    done = span.end;
  }
  return rest.append(text.plain, done);
}

// The segments in which the letters begin.
std::vector<int> holders_of(const Skeleton& skeleton, std::string_view letters, std::size_t most) {
  const std::string& all = skeleton.letters;
  std::vector<int> holders;
  for (std::size_t from = 0; holders.size() < most;) {
    const void* found = memmem(all.data() + from, all.size() - from, letters.data(), letters.size());
    if (!found) break;
    const auto next = std::ranges::upper_bound(skeleton.starts, static_cast<const char*>(found) - all.data());
    holders.push_back(skeleton.owners[next - skeleton.starts.begin() - 1]);
    from = next == skeleton.starts.end() ? all.size() : *next;
  }
  std::ranges::sort(holders);
  holders.erase(std::ranges::unique(holders).begin(), holders.end());
  return holders;
}

// The segments that hold the most of the quote, and the rarest of it.
std::vector<int> likely_places(const Skeleton& skeleton, std::string_view letters) {
  const std::size_t size =
      std::min(letters.size(), std::clamp(letters.size() / 4, kShortestProbe, kLongestProbe));
  std::vector<std::string_view> probes{letters.substr(0, (letters.size() + 1) / 2),
                                       letters.substr(letters.size() / 2)};
  for (std::size_t i = 0; i < kProbes; ++i)
    probes.push_back(letters.substr(i * (letters.size() - size) / (kProbes - 1), size));
  std::map<int, double> votes;
  for (const std::string_view probe : probes) {
    const std::vector<int> holders = holders_of(skeleton, probe, kCommonProbe);
    for (const int segment : holders) votes[segment] += static_cast<double>(probe.size()) / holders.size();
  }
  std::vector<int> places(std::from_range, votes | std::views::keys);
  std::ranges::stable_sort(places, std::greater{}, [&](int segment) { return votes[segment]; });
  places.resize(std::min(places.size(), kLikelyPlaces));
  return places;
}

// The segments that a quote of this size could reach, if some of it is in this one.
Extent reach_of(std::span<const Segment> segments, int segment, std::size_t size) {
  const auto edge = [&](int step) {
    int i = segment, asides = 0;
    for (std::size_t bytes = 0;
         bytes < 2 * size && i + step >= 0 && i + step < std::ssize(segments) && asides < kMostAsides;) {
      i += step;
      std::size_t live = segments[i].text.plain.size();
      for (const StyledSpan& span : segments[i].text.spans)
        live -= span.style.struck ? span.end - span.begin : 0;
      if (live == 0 || (is_aside(segments[i]) && !is_aside(segments[segment])))
        ++asides;
      else
        bytes += live;
    }
    return i;
  };
  return {edge(-1), edge(1) + 1};
}

std::vector<Match> exact_places(std::span<const Segment> segments, std::vector<int> places,
                                std::string_view quote) {
  std::ranges::sort(places);
  std::vector<Match> found;
  // Places whose reaches overlap are searched together.
  for (auto place = places.begin(); place != places.end() && found.size() < Finding::kMostPlaces;) {
    Extent reach = reach_of(segments, *place, quote.size());
    for (++place; place != places.end() && *place < reach.end && reach.size() < kMostAsides; ++place)
      reach.end = std::max(reach.end, reach_of(segments, *place, quote.size()).end);
    for (Match& match : find_exact(segments, reach.begin, reach.end, quote, Finding::kMostPlaces))
      if (found.size() < Finding::kMostPlaces && std::ranges::none_of(found, [&](const Match& known) {
            return known.place.back().segment == match.place.back().segment &&
                   known.place.back().end == match.place.back().end;
          }))
        found.push_back(std::move(match));
  }
  std::ranges::stable_partition(found, [](const Match& match) { return match.guesses.empty(); });
  return found;
}

// The words without the marks, and equal whatever their case and accents.
std::vector<Word> loose_words(const Text& text, int segment) {
  std::vector<Word> words;
  append_words(words, text, segment);
  std::erase_if(words, [](const Word& word) { return word.is_mark; });
  for (Word& word : words) {
    std::string letters;
    append_letters(letters, std::string_view(text.plain).substr(word.begin, word.end - word.begin));
    word.key = std::hash<std::string>{}(letters);
  }
  return words;
}

struct Nearest {
  int edits = 0;
  Extent words;
};

// The stretch of the text that the fewest word edits turn into the quote; of equals, the one that replaces
// the quote's first and last words rather than lacks them.
Nearest nearest_stretch(std::span<const Word> text, std::span<const Word> quote) {
  std::vector<std::pair<int, int>> column(quote.size() + 1);  // Edits, and where the stretch begins.
  for (int j = 0; j < std::ssize(column); ++j) column[j] = {j, 0};
  Nearest best{static_cast<int>(quote.size()), {}};
  for (int i = 0; i < std::ssize(text); ++i) {
    std::pair diagonal = std::exchange(column[0], {0, i + 1});
    for (std::size_t j = 1; j < column.size(); ++j) {
      diagonal.first += text[i].key != quote[j - 1].key;
      const auto [edits, begin] = std::min(column[j], column[j - 1]);
      diagonal = std::exchange(column[j], std::min(diagonal, {edits + 1, begin}));
    }
    const auto [edits, begin] = column.back();
    const bool extends =
        edits == best.edits && begin == best.words.begin && i > 0 && text[i].segment == text[i - 1].segment;
    if (edits < best.edits || extends) best = {edits, {begin, i + 1}};
  }
  return best;
}

// A neighbouring segment that shares no word with the quote is not part of the passage.
std::span<const Word> without_strays(std::span<const Word> words, std::span<const Word> quote) {
  const auto is_quoted = [&](const Word& word) { return std::ranges::contains(quote, word.key, &Word::key); };
  const auto first = std::ranges::find_if(words, is_quoted),
             last = std::ranges::find_last_if(words, is_quoted).begin();
  if (first == words.end()) return words;
  return {std::ranges::lower_bound(words, first->segment, {}, &Word::segment),
          std::ranges::upper_bound(words, last->segment, {}, &Word::segment)};
}

// Grown to the spaces around it, so that a sign or a prefix that the quote lacks is seen.
Occurrence occurrence_of(std::span<const Segment> segments, std::span<const Word> words) {
  Occurrence occurrence;
  for (const Word& word : words) {
    if (occurrence.empty() || occurrence.back().segment != word.segment)
      occurrence.push_back({word.segment, word.begin});
    occurrence.back().end = word.end;
  }
  for (auto& [segment, begin, end] : occurrence) {
    constexpr std::uint32_t kMostBytes = 24;
    const std::string_view text = segments[segment].text.plain;
    const std::size_t left = text.find_last_of(" \t\n", begin) + 1,
                      right = std::min(text.find_first_of(" \t\n", end), text.size());
    if (begin - left <= kMostBytes) begin = left;
    if (right - end <= kMostBytes) end = right;
  }
  return occurrence;
}

Occurrence nearest_passage(std::span<const Segment> segments, std::span<const int> places,
                           const Text& quote) {
  const std::vector<Word> quoted = loose_words(quote, 0);
  int fewest = quoted.size() / 2 + 1;
  Occurrence nearest;
  const auto consider = [&](std::span<const Word> words) {
    const auto [edits, stretch] = nearest_stretch(words, quoted);
    if (edits >= fewest) return;
    fewest = edits;
    nearest = occurrence_of(segments, without_strays(words.subspan(stretch.begin, stretch.size()), quoted));
  };
  for (const int place : places) {
    const Extent reach = reach_of(segments, place, quote.plain.size());
    std::vector<Word> words;
    for (int i = reach.begin; i < reach.end; ++i)
      if (is_aside(segments[place]) || !is_aside(segments[i]))
        words.append_range(loose_words(segments[i].text, i));
    consider(words);
    if (std::erase_if(words, [](const Word& word) { return word.struck; }) > 0) consider(words);
  }
  return nearest;
}

std::vector<Difference> differences_between(const Text& quote, const Text& passage) {
  std::vector<Word> quoted, written;
  append_words(quoted, quote);
  append_words(written, passage);
  const auto text = [](const Text& whole, std::span<const Word> words, Extent extent) {
    if (extent.size() <= 0) return Text();
    return render::flattened(whole.slice(words[extent.begin].begin, words[extent.end - 1].end));
  };
  std::vector<Difference> found;
  for (const auto& [a, b] : differences(keys_of(quoted), keys_of(written))) {
    Difference difference{text(quote, quoted, a), text(passage, written, b),
                          text(quote, quoted, {std::max(a.begin - 1, 0), a.begin})};
    const bool ends_sooner = a.begin == std::ssize(quoted) && b.size() == 1 && written[b.begin].is_mark;
    const bool lacks_nothing =
        a.size() == 0 && (difference.written.plain == "|" ||
                          std::ranges::all_of(std::span(written).subspan(b.begin, b.size()), &Word::struck));
    if (!ends_sooner && !lacks_nothing) found.push_back(std::move(difference));
  }
  return found;
}

}  // namespace

Skeleton::Skeleton(std::span<const Segment> segments) {
  const auto add = [&](int segment, std::string_view text) {
    starts.push_back(letters.size());
    owners.push_back(segment);
    append_letters(letters, text);
  };
  for (int i = 0; i < std::ssize(segments); ++i) add(i, segments[i].text.plain);
  for (const auto is_left_out : {is_struck, is_struck_or_raised})
    for (int i = 0; i < std::ssize(segments); ++i)
      if (std::ranges::any_of(segments[i].text.spans, is_left_out, &StyledSpan::style))
        add(i, without(segments[i].text, is_left_out));
}

Finding find_quote(std::span<const Segment> segments, const Skeleton& skeleton, std::string_view quote) {
  if (quote.size() > kLongestQuote)
    fail(ErrorCode::bad_argument, "The quote is over {} bytes long. Verify it in parts.", kLongestQuote);
  std::vector<std::string> readings{std::string(quote), without_markdown(quote)};
  readings.emplace_back(without_quotation_marks(readings.back()));
  readings.erase(std::ranges::unique(readings).begin(), readings.end());

  Finding finding;
  std::vector<int> likely;
  for (const std::string& reading : readings) {
    std::string letters;
    append_letters(letters, reading);
    if (letters.empty()) fail(ErrorCode::bad_argument, "The quote has no letters or digits.");
    finding.exact = exact_places(segments, holders_of(skeleton, letters, segments.size()), reading);
    if (!finding.exact.empty()) return finding;
    likely = likely_places(skeleton, letters);
    finding.exact = exact_places(segments, likely, reading);
    if (!finding.exact.empty()) return finding;
  }
  const Text quoted = with_strikes(readings.back());
  finding.nearest = nearest_passage(segments, likely, quoted);
  if (!finding.nearest.empty())
    finding.differences = differences_between(quoted, text_of(segments, finding.nearest));
  return finding;
}

std::vector<Citation> citations_of(std::span<const Segment> segments, const Occurrence& occurrence) {
  std::vector<Citation> citations;
  for (const auto& [index, begin, end] : occurrence) {
    const Segment& segment = segments[index];
    const auto cite = [&](const Stretch& stretch, const Box& box, float confidence) {
      if (citations.empty() || citations.back().part != stretch.part)
        citations.push_back({stretch.part, anchor_of(segment, stretch.begin, stretch.begin)});
      citations.back().box = unite(citations.back().box, box == Box{} ? stretch.part.block->box : box);
      citations.back().confidence = std::min(citations.back().confidence, confidence);
    };
    if (segment.is_row()) {
      for (const Cell& cell : std::span(segment.cell_at(begin), segment.cell_at(end - 1) + 1))
        cite(segment.stretches[0], cell.box, cell.confidence);
      continue;
    }
    for (const Stretch& stretch : std::span(&segment.stretch_at(begin), &segment.stretch_at(end - 1) + 1))
      cite(stretch, stretch.line ? stretch.line->box : Box{},
           stretch.line ? stretch.line->confidence : stretch.part.block->confidence);
  }
  return citations;
}

Text text_of(std::span<const Segment> segments, const Occurrence& occurrence) {
  Text text;
  for (const auto& [segment, begin, end] : occurrence) {
    if (!text.empty()) text.append(" ");
    text.append(shown(segments[segment], begin, end));
  }
  return text;
}

std::vector<std::string> strikes_within(std::span<const Segment> segments, const Occurrence& occurrence) {
  const Snippet &first = occurrence.front(), &last = occurrence.back();
  std::vector<std::string> strikes;
  for (int i = first.segment; i <= last.segment; ++i) {
    const Text text = shown(segments[i], i == first.segment ? first.begin : 0,
                            i == last.segment ? last.end : std::string::npos);
    for (const StyledSpan& span : text.spans)
      if (const Text words = text.slice(span.begin, span.end).trimmed(); !words.empty())
        strikes.push_back(words.plain);
  }
  return strikes;
}

}  // namespace bifolio::query
