// Space and changes of size first divide a passage into groups of lines that are set alike. Each group has a
// right margin, against which the rules of breaks.h then divide it into paragraphs.
#include "layout/paragraphs/paragraphs.h"

#include <algorithm>
#include <cmath>

#include "layout/compose.h"
#include "layout/markers.h"
#include "layout/paragraphs/breaks.h"
#include "layout/paragraphs/run_in.h"
#include "layout/paragraphs/wrapping.h"
#include "layout/underline.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kCodeGap = 4.2f;  // Ems: two blank lines.

using Lines = std::span<const TextLine>;

// An abstract or a quotation has a right margin of its own, which shows where a line wraps.
float margin_of(Lines group, float column_right) {
  float furthest = -INFINITY;
  for (const TextLine& line : group) furthest = std::max(furthest, line.box.right);
  int flush = 0;
  for (std::size_t i = 1; i < group.size(); ++i) {
    const TextLine &a = group[i - 1], &b = group[i];
    if (runs_on(a, b) && !would_have_fitted(a, b, furthest)) return furthest;
    flush +=
        furthest - a.box.right < a.size / 2 && a.box.width() > 2 * kNarrowestColumn * a.size && !a.tabbed;
  }
  return flush >= 2 ? furthest : column_right;
}

bool is_code_line(const TextLine& line) { return line.code && !line.bullet; }

// A paragraph may open with a whole line of fixed-pitch type, such as a long name.
bool opens_code(const TextLine& line, const TextLine* next, float margin) {
  return is_code_line(line) &&
         !(next && !next->code && opens_small(*next) && !would_have_fitted(line, *next, margin));
}

// What stands between a line and the one above it.
struct Opening : Break {
  bool code = false;  // The line is one of a listing.
};

std::vector<Opening> find_openings(Lines lines, const Box& column, const Leading& leading, float em) {
  std::vector<Opening> openings(lines.size(), {{true, "break.column"}});
  for (std::size_t i = 1; i < lines.size(); ++i)
    openings[i] = {judge_space({lines[i - 1], lines[i - 1], lines[i], nullptr, column, leading, em})};
  const TextLine* first = nullptr;
  for (std::size_t begin = 0, end = 1; begin < lines.size(); begin = end++) {
    while (end < lines.size() && !openings[end].splits) ++end;
    Box group = column;
    group.right = margin_of(lines.subspan(begin, end - begin), column.right);
    for (std::size_t i = begin; i < end; ++i) {
      const TextLine &line = lines[i], *next = i + 1 < end ? &lines[i + 1] : nullptr;
      Opening& opening = openings[i];
      if (i > 0 && openings[i - 1].code) {
        const bool joins = is_code_line(line) && line.baseline - lines[i - 1].baseline < kCodeGap * line.size;
        opening = {{!joins, joins ? "join.code" : "break.code"}, joins};
      } else if (i > begin) {
        opening = {judge_break({*first, lines[i - 1], line, next, group, leading, em})};
      }
      if (!opening.splits) continue;
      first = &line;
      opening.code = opens_code(line, next, group.right);
    }
  }
  return openings;
}

// The "2.4" of a numbered paragraph, which hangs from it or is whole sentences.
std::string_view clause_number(const Block& block) {
  const std::string_view text = block.text.plain, number = text.substr(0, text.find(' '));
  const bool numbered = has_only(number, "0123456789.") && section_depth(text) > 1 &&
                        number.size() < text.size() &&
                        is_upper(first_code_point(text.substr(number.size() + 1)));
  return numbered && (block.lines.size() > 2 || ends_sentence(text)) && !block.type.bold && !has_leader(text)
             ? number
             : "";
}

// A marker that has gone into a formula is none, and a drawn one is not in the text.
std::string marker_of(const TextLine& first, const Block& block) {
  const std::string marker = first.text.substr(0, first.marker);
  return first.marker > 0 && block.text.plain.starts_with(marker) ? marker
         : first.bullet                                           ? "•"
                                                                  : std::string(clause_number(block));
}

void add_paragraph(const PageAnalysis& analysis, Lines lines, bool code, std::vector<Block>& blocks) {
  const TextLine& first = lines[0];
  const bool plain = !code && !first.bullet;
  if (auto parts = plain ? split_run_in(analysis.page, lines) : std::nullopt) {
    analysis.trace.note(parts->first, "heading.run_in");
    blocks.push_back(std::move(parts->first));
    blocks.push_back(std::move(parts->second));
    return;
  }
  Block& block =
      blocks.emplace_back(code ? compose_code(analysis.page, lines) : compose_lines(analysis.page, lines));
  block.type.underlined =
      lines.size() == 1 && is_underlined(analysis.page, first, first.text_left(), first.box.right);
  if (!code) block.marker = marker_of(first, block);
}

}  // namespace

void read_passage(const PageAnalysis& analysis, const Passage& passage, const Leading& leading,
                  std::vector<Block>& blocks) {
  const Lines lines = passage.lines;
  const std::vector<Opening> openings = find_openings(lines, passage.column, leading, analysis.em);
  for (std::size_t begin = 0, end = 1; begin < lines.size(); begin = end++) {
    while (end < lines.size() && !openings[end].splits) ++end;
    add_paragraph(analysis, lines.subspan(begin, end - begin), openings[begin].code, blocks);
    for (std::size_t i = begin; i < end; ++i) analysis.trace.note(blocks.back(), openings[i].rule);
  }
}

}  // namespace bifolio::layout
