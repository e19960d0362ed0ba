#include "layout/run_in.h"

#include "layout/line_text.h"
#include "layout/markers.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kQuad =
    0.85f;                    // Ems. TeX leaves one em after such a heading; a list's label has half of that.
constexpr float kTab = 1.7f;  // Ems. More than this is a column.
constexpr std::size_t kLongestHeading = 10, kShortestText = 4;  // Runs.

bool is_abstract(const PageContent& page, RunIds runs) {
  const std::string text = plain_text(page, runs);
  const bool closed = !is_letter(last_code_point(text));
  return runs.size() <= 2 && letters_of(text) == "abstract" && is_upper(text[0]) && closed;
}

// How many runs at the start of the line are set in the same bold or italic font, after any number.
std::size_t count_emphasised(const PageContent& page, RunIds runs) {
  const int font = page.runs[runs[is_digit(page.runs[runs[0]].text[0])]].font;
  if (font >= std::ssize(page.fonts) || !(page.fonts[font].bold || page.fonts[font].italic)) return 0;
  std::size_t count = 1;
  while (count < runs.size() && page.runs[runs[count]].font == font) ++count;
  return count;
}

std::size_t heading_length(const PageContent& page, const TextLine& line) {
  const RunIds runs = line.runs;
  if (runs.size() <= kShortestText) return 0;
  if (page.runs[runs[0]].text.starts_with('A'))
    for (const std::size_t count : {2, 1})
      if (is_abstract(page, runs.first(count)) && is_upper(first_code_point(page.runs[runs[count]].text)))
        return count;

  const std::size_t count = count_emphasised(page, runs);
  if (count == 0 || count > kLongestHeading || count + 2 > runs.size()) return 0;
  const std::string title = plain_text(page, runs.first(count));
  const Run &last = page.runs[runs[count - 1]], &next = page.runs[runs[count]];
  if (!is_upper(first_code_point(next.text)) || opens_caption(title) || letters_of(title).size() < 3)
    return 0;
  if (section_depth(title) > 1 && (title.ends_with('.') || title.ends_with(':'))) return count;
  const float gap = (next.box.left - last.box.right) / line.size;
  const float space = (page.runs[runs[count + 1]].box.left - next.box.right) / line.size;
  const bool titled =
      page.fonts[last.font].bold && is_upper(first_code_point(title)) && !title.ends_with(':');
  return titled && !is_scanned(last) && gap > kQuad && gap < kTab && gap > 1.6f * space ? count : 0;
}

}  // namespace

std::optional<TextLine> take_run_in_heading(const PageContent& page, TextLine& first_line) {
  const std::size_t count = heading_length(page, first_line);
  if (count == 0) return std::nullopt;
  TextLine heading = first_line;
  heading.runs.resize(count);
  first_line.runs.erase(first_line.runs.begin(), first_line.runs.begin() + count);
  return heading;
}

}  // namespace bifolio::layout
