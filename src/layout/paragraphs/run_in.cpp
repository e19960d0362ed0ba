#include "layout/paragraphs/run_in.h"

#include "layout/compose.h"
#include "layout/line_text.h"
#include "layout/markers.h"
#include "layout/underline.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kQuad =
    0.85f;                    // Ems. TeX leaves one em after such a heading; a list's label has half of that.
constexpr float kTab = 1.7f;  // Ems. More than this is a column.
constexpr std::size_t kLongestHeading = 10, kShortestText = 4;  // Runs.

bool is_separator(char32_t c) { return std::u32string_view(U"—–-:.").contains(c); }

// The word "Abstract" and the mark after it, which may have a run of its own or open the next.
std::size_t count_abstract(const PageContent& page, RunIds runs) {
  const std::string_view first = page.runs[runs[0]].text, second = page.runs[runs[1]].text;
  if (!first.starts_with('A') || letters_of(first) != "abstract") return 0;
  if (!is_letter(last_code_point(first))) return 1;
  return !is_separator(first_code_point(second)) ? 0 : count_code_points(second) == 1 ? 2 : 1;
}

// How many runs at the start of the line are set in the same bold or italic font, after any number.
std::size_t count_emphasised(const PageContent& page, RunIds runs) {
  const Run& first = page.runs[runs[is_digit(page.runs[runs[0]].text[0])]];
  if (!run_font(page, first).bold && !run_font(page, first).italic) return 0;
  std::size_t count = 1;
  while (count < runs.size() && page.runs[runs[count]].font == first.font) ++count;
  return count;
}

// "7. Termination. Either party may", with the title in bold, in capitals or underlined.
std::size_t count_clause_title(const PageContent& page, const TextLine& line) {
  const RunIds runs = line.runs;
  const bool worded = opens_division(line.text);
  if ((!worded && !is_digit(line.text[0])) || section_depth(line.text) == 0 || has_leader(line.text))
    return 0;
  const std::size_t first = 1 + worded;
  const auto closes = [&](int id) { return page.runs[id].text.ends_with('.'); };
  const RunIds words = runs.subspan(first, std::min(runs.size() - first - 1, kLongestHeading));
  const auto last = std::ranges::find_if(words, closes);
  if (last == words.end() || !is_upper(first_code_point(page.runs[words[0]].text))) return 0;
  const RunIds title(words.begin(), last + 1);
  const Run &opening = page.runs[title.front()], &next = page.runs[*(title.data() + title.size())];
  const auto is_bold = [&](int id) {
    return run_font(page, page.runs[id]).bold || page.runs[id].text == ".";
  };
  const bool stands_out =
      (std::ranges::all_of(title, is_bold) && !run_font(page, next).bold) ||
      (is_all_capitals(plain_text(page, title)) && !is_all_capitals(line.text) && opening.text.size() > 3) ||
      (opening.link == kNone && is_underlined(page, line, opening.box.left, page.runs[*last].box.right));
  return stands_out ? first + title.size() : 0;
}

std::size_t heading_length(const PageContent& page, const TextLine& line) {
  const RunIds runs = line.runs;
  if (runs.size() <= kShortestText) return 0;
  if (const std::size_t count = count_abstract(page, runs)) return count;

  if (const std::size_t count = count_clause_title(page, line)) return count;
  if (line.marker > 0 || line.tabbed) return 0;
  const std::size_t count = count_emphasised(page, runs);
  if (count == 0 || count > kLongestHeading || count + 2 > runs.size()) return 0;
  const std::string title = plain_text(page, runs.first(count));
  const Run &last = page.runs[runs[count - 1]], &next = page.runs[runs[count]];
  if (!is_upper(first_code_point(next.text)) || opens_caption(title) || letters_of(title).size() < 3)
    return 0;
  if (section_depth(title) > 1 && (title.ends_with('.') || title.ends_with(':'))) return count;
  const float gap = (next.box.left - last.box.right) / line.size;
  const float space = (page.runs[runs[count + 1]].box.left - next.box.right) / line.size;
  const bool titled = run_font(page, last).bold && !run_font(page, next).bold &&
                      is_upper(first_code_point(title)) && !title.ends_with(':');
  return titled && !is_scanned(last) && gap > kQuad && gap < kTab && gap > 1.6f * space ? count : 0;
}

}  // namespace

std::optional<std::pair<Block, Block>> split_run_in(const PageContent& page,
                                                    std::span<const TextLine> lines) {
  const std::size_t count = heading_length(page, lines[0]);
  if (count == 0) return std::nullopt;
  TextLine title = lines[0];
  title.runs.resize(count);
  std::vector<TextLine> rest(lines.begin(), lines.end());
  rest[0].runs.erase(rest[0].runs.begin(), rest[0].runs.begin() + count);

  Block heading = compose_lines(page, {&title, 1}), paragraph = compose_lines(page, rest);
  heading.kind = BlockKind::heading;
  if (paragraph.text.plain.starts_with("—")) drop_opening(paragraph, std::size("—") - 1);
  return std::pair(std::move(heading), std::move(paragraph));
}

}  // namespace bifolio::layout
