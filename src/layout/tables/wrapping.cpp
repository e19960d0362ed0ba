// Numbers do not wrap, so one under another begins a row. Text wraps only when the next word does not fit,
// at the table's tightest leading, and usually in mid-sentence. Each column gives its verdict, and where
// they say nothing, a line that fills the first column and others is a new row.
#include "layout/tables/wrapping.h"

#include <algorithm>
#include <limits>

#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tables {
namespace {

// In ems.
constexpr float kLoosestLeading = 1.75F;
constexpr float kDoubleSpacing = 2.4F;
constexpr float kWordSpace = 0.5F;  // With room for error.
constexpr float kNarrowestWrapped = 5;
constexpr float kHangingIndent = 0.4F;
constexpr float kInterleaved = 0.8F;  // Lines closer than this stand side by side, in different cells.

// The first and the latest line of a cell in the row so far.
struct OpenCell {
  const Phrase* first = nullptr;
  const Phrase* last = nullptr;
};

enum class Cue : std::uint8_t { none, wraps, leads, breaks, spaced, numbers };

struct Context {
  const PageContent& page;
  const TableCandidate& candidate;
  float leading = 0;
};

float tightest_leading(const TableCandidate& candidate, std::span<const TableLine> lines) {
  float leading = std::numeric_limits<float>::max();
  std::vector<float> above(candidate.columns.size(), std::numeric_limits<float>::lowest());
  for (const TableLine& line : lines) {
    for (const Phrase& phrase : line.phrases) {
      const float pitch = phrase.middle() - std::exchange(above[phrase.first_column], phrase.middle());
      if (pitch > kInterleaved * candidate.em) leading = std::min(leading, pitch);
    }
  }
  return leading;
}

bool would_have_fitted(const Context& context, const Phrase& above, const Phrase& below) {
  const float width = first_word_width(context.page, below.runs);
  const float room =
      context.candidate.columns[above.last_column].right - context.candidate.columns[above.first_column].left;
  return above.box.width() + kWordSpace * above.size + width < room;
}

bool is_spaced(const Context& context, const Phrase& above, const Phrase& below) {
  // Where no line wraps, the tightest leading is the pitch of the rows.
  const float leading = std::min(
      context.leading, (above.in_paragraph ? kDoubleSpacing : kLoosestLeading) * context.candidate.em);
  return below.middle() - above.middle() > leading + context.candidate.tolerances.row_space * below.size;
}

// The line begins in lower case or with a bracket, as its cell did not.
bool is_mid_sentence(const OpenCell& cell, const Phrase& below) {
  const char32_t first = first_code_point(cell.first->first_word), next = first_code_point(below.first_word);
  return (is_lower(next) && !is_lower(first)) || (next == U'(' && first != U'(');
}

Cue cue_of(const Context& context, const OpenCell& cell, const Phrase& below) {
  const Phrase& above = *cell.last;
  const float em = below.size;
  const bool open = leaves_open(above.last_word);
  if (cell.first->content != Content::words && below.content != Content::words && !open) return Cue::numbers;
  if (is_bracketed_number(*cell.first) && !open) return Cue::breaks;
  if (is_plain_bullet(cell.first->first_word)) return Cue::wraps;
  if (is_spaced(context, above, below)) return is_plain_bullet(below.first_word) ? Cue::leads : Cue::spaced;
  const bool changes_weight = above.bold != below.bold && !above.in_paragraph && !below.in_paragraph;
  if (changes_weight || above.last_word.ends_with(':')) return Cue::leads;
  if (open) return Cue::wraps;
  if (would_have_fitted(context, above, below)) return is_mid_sentence(cell, below) ? Cue::none : Cue::breaks;

  const char32_t opening = first_code_point(below.first_word);
  const bool runs_on =
      is_long(above) && !ends_sentence(above.last_word) && (is_lower(opening) || is_unspaced(opening));
  if (runs_on || is_mid_sentence(cell, below)) return Cue::wraps;
  const bool too_narrow = context.candidate.columns[above.first_column].width() < kNarrowestWrapped * em;
  const bool leaves_indent = below.first_column == 0 && cell.first != cell.last &&
                             below.box.left < above.box.left - kHangingIndent * em &&
                             below.box.right < above.box.right + kHangingIndent * em;
  return too_narrow || leaves_indent ? Cue::breaks : Cue::none;
}

// A label across the columns of values is a row of its own.
bool spans_values(const TableLine& line) {
  const Phrase& phrase = line.phrases.front();
  return !line.is_divided() && phrase.first_column > 0 && phrase.last_column > phrase.first_column;
}

// Where no column has a view, a line as full as the row above it is another row.
Start start_by_fullness(std::span<const OpenCell> row, const TableLine& line, float em) {
  const int filled = std::ranges::count_if(row, [](const OpenCell& cell) { return cell.last; });
  const int cells = line.phrases.size();
  const OpenCell& label = row.front();
  if (!is_labelled(line)) return cells > 1 && cells + 1 >= filled ? Start::perhaps : Start::no;
  if (!label.last) return Start::no;
  // The row so far is a group's label, or the start of a long one whose values stand on its last line.
  if (filled == 1) return is_long(*label.last) ? Start::no : Start::perhaps;
  if (cells > 1) return Start::perhaps;
  const bool hangs = line.box.left > label.first->box.left + kHangingIndent * em;
  return hangs || label.first != label.last ? Start::no : Start::likely;
}

// As in "03.03.2025", "3 Mar" and "Mar 3".
bool is_date(const Phrase& phrase) {
  constexpr std::size_t kMostWords = 3;
  const auto is_day = [](std::string_view word) { return word.size() <= 2 && has_only(word, "0123456789"); };
  if (phrase.runs.size() == 1) return is_numeric_date(phrase.first_word);
  return phrase.runs.size() <= kMostWords && (is_day(phrase.first_word) || is_day(phrase.last_word)) &&
         phrase.content == Content::words && phrase.box.width() < kNarrowestWrapped * phrase.size;
}

// An entry of an account opens with its date and has one line of amounts, however many lines its details
// take.
bool is_open_transaction(std::span<const OpenCell> row, const TableLine& line) {
  const auto is_number = [](const Phrase& phrase) { return phrase.content == Content::number; };
  const auto has_number = [&](const OpenCell& cell) { return cell.last && is_number(*cell.last); };
  return row.size() > 2 && row[0].first && is_date(*row[0].first) &&
         line.phrases.front().content == Content::words &&
         !(std::ranges::any_of(row.subspan(2), has_number) && std::ranges::any_of(line.phrases, is_number));
}

bool is_bare_label(std::span<const OpenCell> row) {
  return row[0].last && std::ranges::none_of(row.subspan(1), &OpenCell::last);
}

// The label of a section, between two rows of numbers. Those are not the lines of one cell.
bool opens_section(const TableLine& above, const TableLine& line, const TableLine& below) {
  return !line.is_divided() && is_labelled(line) && line.phrases[0].last_word.ends_with(':') &&
         is_upper(first_code_point(line.phrases[0].first_word)) && holds_data(above) && holds_data(below);
}

Start start_of(const Context& context, std::span<const OpenCell> row, const TableLine& before,
               const TableLine& line) {
  std::vector<Cue> cues;  // Of the columns that have text in both.
  for (const Phrase& phrase : line.phrases) {
    if (row[phrase.first_column].last) cues.push_back(cue_of(context, row[phrase.first_column], phrase));
  }
  const auto count = [&](Cue cue) { return std::ranges::count(cues, cue); };
  const bool labelled = is_labelled(line), under_label = row.front().last;
  const int values = line.phrases.size() - labelled;

  if (!labelled && (is_open_transaction(row, line) || (is_bare_label(row) && holds_prices(line))))
    return Start::no;
  // No cell wraps, in several columns at once.
  const auto fresh = count(Cue::breaks) + count(Cue::spaced) + count(Cue::numbers);
  if (fresh > 1 && fresh > count(Cue::numbers) && fresh == std::ssize(line.phrases) &&
      (labelled || values > 1) && line.phrases.size() + 1 >= row.size())
    return Start::certain;
  if (count(Cue::numbers) > 0) {
    // Under a label that wraps, or with none, they may be the errors or shares of the numbers above.
    const bool own_label = labelled && !(under_label && cues.front() == Cue::wraps);
    const bool whole_row = own_label ? values > 0 : !labelled && !under_label && values > 1;
    return whole_row ? Start::certain : Start::likely;
  }
  if (spans_values(line) != spans_values(before)) return Start::likely;
  if (cues.empty())
    return line.middle() - before.middle() < kInterleaved * context.candidate.em ? Start::no : Start::perhaps;
  const auto wraps = count(Cue::wraps), breaks = count(Cue::leads) + count(Cue::breaks) + count(Cue::spaced);
  if (breaks != wraps) return breaks > wraps ? Start::likely : Start::no;
  if (breaks > 0) return count(Cue::spaced) > 0 || values > 1 ? Start::likely : Start::perhaps;
  return start_by_fullness(row, line, context.candidate.em);
}

}  // namespace

std::vector<Start> row_starts(const PageContent& page, const TableCandidate& candidate,
                              std::span<const TableLine> lines) {
  const Context context{page, candidate, tightest_leading(candidate, lines)};
  std::vector<Start> starts;
  std::vector<OpenCell> row(candidate.columns.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    starts.push_back(i == 0 ? Start::certain : start_of(context, row, lines[i - 1], lines[i]));
    if (starts.back() != Start::no) std::ranges::fill(row, OpenCell{});
    for (const Phrase& phrase : lines[i].phrases) {
      OpenCell& cell = row[phrase.first_column];
      cell = {cell.first ? cell.first : &phrase, &phrase};
    }
  }
  for (std::size_t i = 1; i + 1 < lines.size(); ++i)
    if (opens_section(lines[i - 1], lines[i], lines[i + 1])) starts[i] = starts[i + 1] = Start::certain;
  return starts;
}

}  // namespace bifolio::layout::tables
