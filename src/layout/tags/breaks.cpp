// Browsers leave some paragraphs without an element, and no producer tags a forced line break. So an element
// is divided where its setting leaves no doubt. The tags say that it is one, so weaker signs, which would
// divide untagged text, count for nothing here.
#include "layout/tags/breaks.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/line_text.h"
#include "layout/words.h"
#include "model/unicode.h"

namespace bifolio::layout::tags {
namespace {

// In ems.
constexpr float kExtraSpace = 0.45F;  // Over the usual pitch. A superscript adds less.
constexpr float kSkippedLine = 2.1F;  // Between baselines, where there is no other pitch to go by.
constexpr float kSpareRoom = 2;       // Left over, had the next word been set on the line.
constexpr float kAligned = 0.3F;
constexpr float kEntryShare = 0.5F;  // Of the column, for the lines of an address or a signature.

using Lines = std::span<const TextLine>;

class Boundaries {
 public:
  Boundaries(const PageContent& page, Lines lines) : page_(page), lines_(lines) {
    std::vector<float> steps;
    for (const auto& [above, below] : std::views::pairwise(lines))
      steps.push_back(below.baseline - above.baseline);
    const auto usual = steps.begin() + (steps.size() - 1) / 2;
    std::ranges::nth_element(steps, usual);
    pitch_ = *usual;
  }

  // Short lines under wide text, none of which reads on from the one before.
  bool are_entries(const Box& column) const {
    return std::ranges::all_of(lines_, [&](const TextLine& line) {
      return std::abs(line.box.left - column.left) < kAligned * line.size &&
             line.box.width() < kEntryShare * column.width() && opens_anew(line) &&
             !page_.runs[line.runs.back()].text.ends_with('-');
    });
  }

  // Whether a paragraph that began at line `first` ends before line `next`.
  bool ends(std::size_t first, std::size_t next) const {
    const TextLine &above = lines_[next - 1], &below = lines_[next];
    const float em = std::max(above.size, below.size), step = below.baseline - above.baseline;
    const bool is_spaced = step > (lines_.size() == 2 ? kSkippedLine * em : pitch_ + kExtraSpace * em);
    // Text may flow round a picture, so only a line's neighbour shows where its margin is.
    const bool is_first = next == first + 1;
    const float margin = (is_first ? below : lines_[next - 2]).box.right;
    const bool stops_short =
        above.box.right + first_word_width(page_, below.runs) + kSpareRoom * em < margin &&
        std::abs(above.box.left - below.box.left) < kAligned * em;
    if (is_spaced && !is_lower(first_letter(below))) return stops_short || is_finished(above);
    return stops_short && opens_anew(below) && (is_first || is_finished(above));
  }

 private:
  char32_t first_letter(const TextLine& line) const {
    return first_code_point(page_.runs[line.runs.front()].text);
  }

  bool opens_anew(const TextLine& line) const {
    return is_upper(first_letter(line)) || is_digit(first_letter(line));
  }

  // A note's mark may follow the stop.
  bool is_finished(const TextLine& line) const {
    RunIds runs = line.runs;
    while (runs.size() > 1 && is_raised(page_.runs[runs.back()], line)) runs = runs.first(runs.size() - 1);
    const std::string text = plain_text(page_, runs);
    return ends_sentence(text) || ends_with_colon(text);
  }

  const PageContent& page_;
  Lines lines_;
  float pitch_ = 0;
};

}  // namespace

std::vector<Lines> paragraphs_among(const PageContent& page, Lines lines, const Box& column) {
  if (lines.size() < 2) return {lines};
  const Boundaries boundaries(page, lines);
  const bool are_entries = boundaries.are_entries(column);
  std::vector<Lines> paragraphs;
  for (std::size_t first = 0, next = 1; next <= lines.size(); ++next) {
    if (next < lines.size() && !are_entries && !boundaries.ends(first, next)) continue;
    paragraphs.push_back(lines.subspan(first, next - first));
    first = next;
  }
  return paragraphs;
}

}  // namespace bifolio::layout::tags
