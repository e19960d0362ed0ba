#include "query/edits.h"

#include <algorithm>
#include <map>

#include "model/unicode.h"
#include "query/align.h"
#include "query/fold.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

constexpr int kContextWords = 4;
constexpr int kContextSteps = 14;            // Counting marks and ideographs.
constexpr int kBridgedWords = 2;             // Two edits this close read better as one.
constexpr std::size_t kWholeCellBytes = 80;  // A shorter cell is shown whole, and a longer one by its words.

// Some words of a version, in order.
struct Run {
  const Version& version;
  std::vector<Word> words;

  const Segment& segment(int word) const { return version.segments[words[word].segment]; }

  // With `opening` and `closing` around them.
  Text text(Extent extent, std::string_view opening = {}, std::string_view closing = {}) const {
    Text out{std::string(opening)};
    for (int first = extent.begin, last = first; first < extent.end; first = ++last) {
      while (last + 1 < extent.end && words[last + 1].segment == words[first].segment) ++last;
      if (first > extent.begin) out.append(" ");
      out.append(shown(segment(first), words[first].begin, words[last].end));
    }
    out.append(closing);
    return out;
  }

  std::string space_before(int word) const {
    const bool is_edge = word == 0 || word == std::ssize(words);
    return is_edge || (words[word - 1].segment == words[word].segment &&
                       words[word - 1].end >= words[word].begin)
               ? ""
               : " ";
  }

  // The place some written words away, in the direction of `step`.
  int context_end(int place, int step) const {
    const int size = words.size();
    for (int spaces = 0, steps = 0;
         spaces < kContextWords && steps < kContextSteps && place + step >= 0 && place + step <= size;
         ++steps)
      spaces += !space_before(place += step).empty();
    return place;
  }

  Wording wording(Extent extent) const {
    const int word = std::min<int>(extent.begin, words.size() - 1);
    return wording_at(segment(word), words[word].begin, text(extent));
  }

  bool breaks_line(Extent extent) const {
    if (extent.size() == 0) return false;
    const Word &first = words[extent.begin], &last = words[extent.end - 1];
    const Segment& holder = segment(extent.begin);
    if (first.segment != last.segment) return true;
    if (!holder.is_row()) return &holder.stretch_at(first.begin) != &holder.stretch_at(last.end - 1);
    // Where a printed cell's lines broke is not known, so any space in it may be such a place.
    const Text part = holder.text.slice(first.begin, last.end);
    return holder.stretches[0].part.block->origin != Origin::office &&
           (part.plain.contains(' ') || !part.dropped_hyphens.empty());
  }
};

// Without the hyphens and spaces that stand between letters.
std::u32string closed_up(const Text& text) {
  std::u32string out;
  std::size_t after_letter = std::u32string::npos;
  for (const char32_t raw : to_utf32(render::unstyled(text))) {
    for (const char32_t c : fold_typography(raw)) {
      if (is_letter(c) && after_letter < out.size()) out.resize(after_letter);
      out += in_script(c, render::script_of(raw));
      if (c != ' ' && c != '-') after_letter = is_letter(c) ? out.size() : std::u32string::npos;
    }
  }
  return out;
}

bool is_reflow(const Run& a, const Run& b, Hunk hunk) {
  constexpr int kMostWords = 6;
  if (hunk.a.size() > kMostWords || hunk.b.size() > kMostWords) return false;
  // A hyphen alone is judged with the words beside it.
  if (hunk.a.size() == 0 || hunk.b.size() == 0) {
    if (hunk.a.begin == 0 || hunk.a.end == std::ssize(a.words) || hunk.b.begin == 0 ||
        hunk.b.end == std::ssize(b.words))
      return false;
    hunk = {{hunk.a.begin - 1, hunk.a.end + 1}, {hunk.b.begin - 1, hunk.b.end + 1}};
  }
  return (a.breaks_line(hunk.a) || b.breaks_line(hunk.b)) &&
         closed_up(a.text(hunk.a)) == closed_up(b.text(hunk.b));
}

std::vector<Edit> word_edits(const Run& a, const Run& b) {
  std::vector<Hunk> hunks;
  for (const Hunk& hunk : differences(keys_of(a.words), keys_of(b.words))) {
    if (is_reflow(a, b, hunk)) continue;
    if (hunks.empty() || hunk.b.begin - hunks.back().b.end > kBridgedWords)
      hunks.push_back(hunk);
    else
      hunks.back() = {{hunks.back().a.begin, hunk.a.end}, {hunks.back().b.begin, hunk.b.end}};
  }
  std::vector<Edit> edits;
  const int size = b.words.size();
  for (std::size_t i = 0; i < hunks.size(); ++i) {
    const auto [old_words, new_words] = hunks[i];
    const bool follows = i > 0 && b.context_end(new_words.begin, -1) <= b.context_end(hunks[i - 1].b.end, 1);
    const int from = follows ? hunks[i - 1].b.end : b.context_end(new_words.begin, -1);
    const int to = b.context_end(new_words.end, 1);
    const bool is_deletion = new_words.size() == 0;
    edits.push_back({a.wording(old_words), b.wording(new_words),
                     b.text({from, new_words.begin}, from > 0 && !follows ? "…" : "",
                            is_deletion ? a.space_before(old_words.begin) : b.space_before(new_words.begin)),
                     b.text({new_words.end, to},
                            is_deletion ? a.space_before(old_words.end) : b.space_before(new_words.end),
                            to < size ? "…" : "")});
    edits.back().follows = follows;
    const Segment& holder = b.segment(std::min(new_words.begin, size - 1));
    if (holder.is_row())
      edits.back().column_title = column_title(b.version.segments, holder, edits.back().after.column);
  }
  return edits;
}

// The words of a row, by column.
std::map<int, std::vector<Word>> words_by_column(const Version& version, int row) {
  const Segment& segment = version.segments[row];
  std::map<int, std::vector<Word>> columns;
  std::size_t cell = 0, end = segment.cells[0].text.plain.size();
  for (const Word& word : version.words_of(row)) {
    while (word.begin > end) end += 1 + segment.cells[++cell].text.plain.size();
    columns[segment.cells[cell].column].push_back(word);
  }
  return columns;
}

std::vector<Edit> cell_edits(const Version& before, int old_row, const Version& after, int new_row) {
  auto old_cells = words_by_column(before, old_row), new_cells = words_by_column(after, new_row);
  for (const auto& [column, words] : old_cells) new_cells[column];
  const Segment &old_segment = before.segments[old_row], &new_segment = after.segments[new_row];
  std::vector<Edit> edits;
  for (auto& [column, words] : new_cells) {
    const Run a{before, std::move(old_cells[column])}, b{after, std::move(words)};
    const bool both = !a.words.empty() && !b.words.empty();
    const std::vector<Edit> within = both ? word_edits(a, b) : std::vector<Edit>{};
    if (both && within.empty()) continue;
    Edit whole{{a.text({0, static_cast<int>(a.words.size())}), old_segment.stretches[0].part, old_segment.row,
                column},
               {b.text({0, static_cast<int>(b.words.size())}), new_segment.stretches[0].part, new_segment.row,
                column},
               {},
               {},
               column_title(after.segments, new_segment, column)};
    if (both && whole.after.text.plain.size() > kWholeCellBytes)
      edits.append_range(within);
    else
      edits.push_back(std::move(whole));
  }
  return edits;
}

}  // namespace

Wording wording_at(const Segment& segment, std::size_t offset, Text text) {
  const Cell* cell = segment.cell_at(offset);
  return {std::move(text), segment.stretch_at(offset).part, segment.row,
          cell ? cell->column : Segment::kNone};
}

std::vector<Edit> edits_between(const Version& before, std::span<const int> old_segments,
                                const Version& after, std::span<const int> new_segments) {
  const Segment &a = before.segments[old_segments[0]], &b = after.segments[new_segments[0]];
  const bool is_row_pair = old_segments.size() == 1 && new_segments.size() == 1 && a.is_row() && b.is_row();
  if (is_row_pair && a.stretches[0].part.block->table.columns == b.stretches[0].part.block->table.columns)
    return cell_edits(before, old_segments[0], after, new_segments[0]);
  return word_edits({before, before.words_of(old_segments)}, {after, after.words_of(new_segments)});
}

}  // namespace bifolio::query
