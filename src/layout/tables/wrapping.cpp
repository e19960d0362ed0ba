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
constexpr float kRowSpacing = 0.22F;  // Added to the leading between rows.
constexpr float kLoosestLeading = 1.75F;
constexpr float kDoubleSpacing = 2.4F;
constexpr float kWordSpace = 0.5F;  // With room for error.
constexpr float kNarrowestWrapped = 5;
constexpr float kProseWidth = 12;
constexpr float kHangingIndent = 0.4F;
constexpr float kInterleaved = 0.8F;  // Lines closer than this stand side by side, in different cells.

// The first and the latest line of a cell in the row so far.
struct OpenCell {
  const Phrase* first = nullptr;
  const Phrase* last = nullptr;
};

enum class Cue : std::uint8_t { none, wraps, breaks, spaced, numbers };

struct Context {
  const PageContent& page;
  const Draft& draft;
  float leading = 0;

  std::string_view first_word(const Phrase& phrase) const { return page.runs[phrase.runs.front()].text; }
  std::string_view last_word(const Phrase& phrase) const { return page.runs[phrase.runs.back()].text; }
};

float tightest_leading(const Draft& draft, std::span<const TextLine> lines) {
  float leading = std::numeric_limits<float>::max();
  std::vector<float> above(draft.columns.size(), std::numeric_limits<float>::lowest());
  for (const TextLine& line : lines) {
    for (const Phrase& phrase : line.phrases) {
      const float pitch = phrase.middle() - std::exchange(above[phrase.first_column], phrase.middle());
      if (pitch > kInterleaved * draft.em) leading = std::min(leading, pitch);
    }
  }
  return leading;
}

bool would_have_fitted(const Context& context, const Phrase& above, const Phrase& below) {
  const Run& word = context.page.runs[below.runs.front()];
  const float width = is_unspaced(first_code_point(word.text)) ? word.size : word.box.width();
  const float room =
      context.draft.columns[above.last_column].right - context.draft.columns[above.first_column].left;
  return above.box.width() + kWordSpace * above.size + width < room;
}

Cue cue_of(const Context& context, const OpenCell& cell, const Phrase& below) {
  const Phrase& above = *cell.last;
  const float em = below.size;
  const bool open = leaves_open(context.last_word(above));
  if (cell.first->content != Content::words && below.content != Content::words && !open) return Cue::numbers;
  if (is_plain_bullet(context.first_word(*cell.first))) return Cue::wraps;
  // OCR places a baseline less exactly.
  const float spacing =
      context.page.runs[below.runs.front()].scanned_line == kNone ? kRowSpacing : 2 * kRowSpacing;
  // Where no line wraps, the tightest leading is the pitch of the rows.
  const float leading =
      std::min(context.leading, (above.in_paragraph ? kDoubleSpacing : kLoosestLeading) * context.draft.em);
  if (below.middle() - above.middle() > leading + spacing * em) return Cue::spaced;
  if ((above.bold != below.bold && !above.in_paragraph && !below.in_paragraph) ||
      context.last_word(above).ends_with(':'))
    return Cue::breaks;
  const char32_t opening = first_code_point(context.first_word(below));
  const bool mid_sentence =
      (is_lower(opening) && !is_lower(first_code_point(context.first_word(*cell.first)))) ||
      (opening == U'(' && !context.first_word(*cell.first).starts_with('('));
  if (open) return Cue::wraps;
  if (would_have_fitted(context, above, below)) return mid_sentence ? Cue::none : Cue::breaks;
  const bool runs_on = above.box.width() > kProseWidth * em && !ends_sentence(context.last_word(above)) &&
                       (is_lower(opening) || is_unspaced(opening));
  if (mid_sentence || runs_on) return Cue::wraps;
  const bool too_narrow = context.draft.columns[above.first_column].width() < kNarrowestWrapped * em;
  const bool outdented = below.first_column == 0 && below.box.left < above.box.left - kHangingIndent * em &&
                         below.box.right < above.box.right + kHangingIndent * em && cell.first != cell.last;
  return too_narrow || outdented ? Cue::breaks : Cue::none;
}

Start start_of(const Context& context, std::span<const OpenCell> row, const TextLine& before,
               const TextLine& line) {
  std::array<int, 5> cues{};
  const auto count = [&](Cue cue) -> int& { return cues[std::to_underlying(cue)]; };
  int shared = 0;
  for (const Phrase& phrase : line.phrases) {
    if (!row[phrase.first_column].last) continue;
    ++count(cue_of(context, row[phrase.first_column], phrase));
    ++shared;
  }
  const bool labelled = is_labelled(line);
  const int values = line.phrases.size() - labelled;
  const int open_cells = std::ranges::count_if(row, [](const OpenCell& cell) { return cell.last; });

  if (count(Cue::numbers) > 0) {
    const bool label_wraps =
        labelled && row[0].last && cue_of(context, row[0], line.phrases.front()) == Cue::wraps;
    const bool whole_row = values > 0 && (labelled ? !label_wraps : values > 1 && !row[0].last);
    return whole_row ? Start::certain : Start::likely;
  }
  // A label across the columns of values is a row of its own.
  const auto spans_values = [](const TextLine& other) {
    const Phrase& phrase = other.phrases.front();
    return other.phrases.size() == 1 && phrase.first_column > 0 && phrase.last_column > phrase.first_column;
  };
  if (spans_values(line) != spans_values(before)) return Start::likely;
  if (shared == 0)
    return line.middle() - before.middle() < kInterleaved * context.draft.em ? Start::no : Start::perhaps;
  const int against = count(Cue::breaks) + count(Cue::spaced);
  if (against != count(Cue::wraps)) return against > count(Cue::wraps) ? Start::likely : Start::no;
  if (against > 0) return count(Cue::spaced) > 0 || values > 1 ? Start::likely : Start::perhaps;
  // No column has a view. A line as full as the row above it is another row.
  if (labelled && values == 0 && open_cells > 1) {
    const bool hangs = line.box.left > row[0].first->box.left + kHangingIndent * context.draft.em;
    return hangs || row[0].first != row[0].last ? Start::no : Start::likely;
  }
  if (labelled && values > 0 && !row[0].last) return Start::no;
  if (labelled && row[0].last && open_cells == 1) {
    return row[0].last->box.width() > kProseWidth * context.draft.em ? Start::no : Start::perhaps;
  }
  const bool full = values > 0 && (labelled || (values > 1 && values + 1 >= open_cells));
  return full ? Start::perhaps : Start::no;
}

}  // namespace

std::vector<Start> row_starts(const PageContent& page, const Draft& draft, std::span<const TextLine> lines) {
  const Context context{page, draft, tightest_leading(draft, lines)};
  std::vector<Start> starts;
  std::vector<OpenCell> row(draft.columns.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    starts.push_back(i == 0 ? Start::certain : start_of(context, row, lines[i - 1], lines[i]));
    if (starts.back() != Start::no) std::ranges::fill(row, OpenCell{});
    for (const Phrase& phrase : lines[i].phrases) {
      OpenCell& cell = row[phrase.first_column];
      cell = {cell.first ? cell.first : &phrase, &phrase};
    }
  }
  return starts;
}

}  // namespace bifolio::layout::tables
