#include "layout/order/margins.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <utility>

#include "layout/paragraphs/leading.h"
#include "layout/paragraphs/wrapping.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kMargin = 0.1f;       // Of the page's height.
constexpr float kClearance = 2;       // Ems from baseline to baseline: more than any leading within a column.
constexpr float kSameRow = 0.6f;      // Ems.
constexpr float kApart = 2;           // Ems between the parts of a running head.
constexpr float kSeriesReach = 8;     // Ems from one number of a list to the next.
constexpr float kLarger = 1.2f;       // Than the body. One or two pieces this large are titles.
constexpr float kSideMargin = 0.13f;  // Of the page's width.
constexpr float kEdge = 0.035f, kTabDepth = 0.08f;  // Of the page's width.
constexpr float kSmaller = 0.9f;
constexpr int kLineWords = 6;  // Fewer than a full line has.
constexpr int kPiecesToNextLine = 6;
constexpr int kPiecesPerTab = 12;  // A page with fewer is a tight crop.
constexpr std::size_t kFewestLineNumbers = 12;

std::vector<TextLine> take_if(std::vector<TextLine>& pieces, const auto& wanted) {
  std::vector<TextLine> taken;
  for (TextLine& piece : pieces)
    if (wanted(piece)) taken.push_back(std::exchange(piece, {}));
  std::erase_if(pieces, [](const TextLine& piece) { return piece.runs.empty(); });
  return taken;
}

// 0 unless the text is a whole number.
int value_of(std::string_view text) {
  int number = 0;
  return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

// A page's number in the middle of the margin is known by itself, however near the text comes.
bool is_centred_number(const PageContent& page, const TextLine& piece) {
  return piece.runs.size() == 1 && value_of(page.runs[piece.runs[0]].text) > 0 &&
         std::abs(piece.box.center().x - page.frame.center().x) < piece.size / 2;
}

// The first step of a procedure has its number where the next one has its own.
bool opens_series(std::span<const TextLine> pieces, const auto& in_row) {
  return std::ranges::any_of(pieces, [&](const TextLine& first) {
    const int number = in_row(first) ? value_of(first.text) : 0;
    return number > 0 && std::ranges::any_of(pieces, [&](const TextLine& other) {
             return std::abs(other.baseline - first.baseline) < kSeriesReach * first.size &&
                    x_overlap(first.box, other.box) > 0 && other.size == first.size &&
                    value_of(other.text) == number + (other.baseline > first.baseline ? 1L : -1L) &&
                    !in_row(other);
           });
  });
}

// In double spacing, the first and last lines of the text are as far from the next as a running head is.
bool is_part_of_paragraph(std::span<const TextLine> pieces, const auto& in_row) {
  return std::ranges::any_of(std::views::pairwise(pieces), [&](const auto& pair) {
    const auto& [above, below] = pair;
    const float pitch = (below.baseline - above.baseline) / above.size;
    return in_row(above) != in_row(below) && pitch > 0 && pitch < kDoubleSpacing &&
           has_same_size(above, below) && std::abs(above.box.left - below.box.left) < above.size / 2 &&
           above.box.width() > below.box.width() * kSmaller && above.words > kLineWords &&
           runs_on(above, below);
  });
}

// The outermost row, if it lies in the margin and clear of the text. `depth` measures from the page's edge.
std::vector<TextLine> take_row(const PageContent& page, std::vector<TextLine>& pieces, float em,
                               const auto& depth) {
  float outermost = INFINITY, next = INFINITY;
  for (const TextLine& piece : pieces) outermost = std::min(outermost, depth(piece));
  const auto in_row = [&](const TextLine& piece) {
    return depth(piece) < outermost + kSameRow * std::max(em, piece.size);
  };
  float smallest = INFINITY, largest = 0;
  bool number = true;
  for (const TextLine& piece : pieces) {
    if (!in_row(piece)) {
      next = std::min(next, depth(piece));
      continue;
    }
    number = number && is_centred_number(page, piece);
    smallest = std::min(smallest, piece.size);
    largest = std::max(largest, piece.size);
  }
  const bool title =
      smallest > kLarger * em && largest < kLarger * smallest && std::ranges::count_if(pieces, in_row) < 3;
  if (title || outermost > kMargin * page.frame.height() || (!number && next - outermost < kClearance * em))
    return {};
  if (opens_series(pieces, in_row) || is_part_of_paragraph(pieces, in_row)) return {};
  std::vector<TextLine> row = take_if(pieces, in_row), parts;
  std::ranges::sort(row, {}, [](const TextLine& piece) { return piece.box.left; });
  for (TextLine& piece : row) {
    if (parts.empty() || piece.box.left - parts.back().box.right > kApart * em) {
      parts.push_back(std::move(piece));
      continue;
    }
    parts.back().runs.append_range(piece.runs);
    parts.back().box = unite(parts.back().box, piece.box);
  }
  return parts;
}

// The tab of a thumb index is printed at the very edge, where no line of the text comes.
std::vector<TextLine> take_tabs(const PageContent& page, std::vector<TextLine>& pieces) {
  const Box inside = page.frame.grown(-kEdge * page.frame.width(), 0),
            text = page.frame.grown(-kTabDepth * page.frame.width(), 0);
  const auto reaches_edge = [&](const TextLine& piece) {
    return piece.box.left < inside.left || piece.box.right > inside.right;
  };
  const auto is_tab = [&](const TextLine& piece) {
    return reaches_edge(piece) && x_overlap(piece.box, text) < 0 &&
           is_letter(first_code_point(page.runs[piece.runs[0]].text));
  };
  const auto count = std::ranges::count_if(pieces, is_tab);
  if (count == 0 || count != std::ranges::count_if(pieces, reaches_edge) ||
      count * kPiecesPerTab > std::ssize(pieces))
    return {};
  return take_if(pieces, is_tab);
}

// A counter down the left margin, beside lines that run on from one to the next.
std::vector<int> take_line_numbers(const PageContent& page, std::vector<TextLine>& pieces) {
  const auto value = [&](const TextLine& piece) {
    const bool in_margin = piece.box.right < page.frame.left + kSideMargin * page.frame.width();
    return in_margin && piece.runs.size() == 1 ? value_of(page.runs[piece.runs[0]].text) : 0;
  };
  std::size_t counted = 0;
  long last = 0;
  float numbers_end = -INFINITY;
  for (const TextLine& piece : pieces)
    if (const int number = value(piece); number > 0) {
      counted += number == std::exchange(last, number) + 1;
      numbers_end = std::max(numbers_end, piece.box.right);
    }
  const auto intrudes = [&](const TextLine& piece) {
    return piece.box.left < numbers_end && value(piece) <= 0;
  };
  const auto runs_on = [&](const TextLine& piece) {
    return is_lower(first_code_point(page.runs[piece.runs[0]].text));
  };
  if (counted < kFewestLineNumbers || std::ranges::any_of(pieces, intrudes) ||
      4 * std::ranges::count_if(pieces, runs_on) < counted)
    return {};
  std::vector<int> runs;
  for (const TextLine& piece : take_if(pieces, [&](const TextLine& piece) { return value(piece) > 0; }))
    runs.push_back(piece.runs[0]);
  return runs;
}

bool counts_on(const Run& before, const Run& run) {
  return value_of(run.text) == value_of(before.text) + 1L && run.size == before.size &&
         std::abs(run.box.right - before.box.right) < run.size / 4;
}

// A number in another size or colour, with code after it on its baseline.
bool stands_before_code(const PageContent& page, const Run& number, const Run& next) {
  return run_font(page, next).monospace &&
         (number.size < kSmaller * next.size || number.color != next.color) &&
         next.box.left - number.box.right > next.size / 2 &&
         std::abs(number.baseline - next.baseline) < number.size / 8;
}

// The numbers down the side of a listing. They start at 1 or are seen to count, which a literal in the code
// is not.
void take_listing_numbers(const PageAnalysis& analysis, std::vector<TextLine>& pieces,
                          std::vector<int>& numbers) {
  const PageContent& page = analysis.page;
  const Run* previous = nullptr;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    TextLine& piece = pieces[i];
    const Run& run = page.runs[piece.runs[0]];
    if (value_of(run.text) <= 0) continue;
    const auto later = std::span(pieces).subspan(i + 1) | std::views::take(kPiecesToNextLine);
    const bool apart = piece.runs.size() == 1 && !later.empty() && share_a_line(piece, later[0]);
    const Run& next = page.runs[apart ? later[0].runs[0] : piece.runs[piece.runs.size() > 1]];
    const auto follows = [&](const TextLine& other) { return counts_on(run, page.runs[other.runs[0]]); };
    const bool starts =
        stands_before_code(page, run, next) && (run.text == "1" || std::ranges::any_of(later, follows));
    if (!starts && !(previous && counts_on(*previous, run))) continue;
    previous = &run;
    numbers.push_back(piece.runs[0]);
    piece.runs.erase(piece.runs.begin());
    if (piece.runs.empty()) continue;
    piece.box.left = next.box.left;
    analysis.describe(piece);
  }
  std::erase_if(pieces, [](const TextLine& piece) { return piece.runs.empty(); });
}

}  // namespace

Margins take_margins(const PageAnalysis& analysis, std::vector<TextLine>& pieces) {
  const PageContent& page = analysis.page;
  const float em = analysis.em;
  Margins margins;
  margins.top =
      take_row(page, pieces, em, [&](const TextLine& piece) { return piece.baseline - page.frame.top; });
  margins.bottom =
      take_row(page, pieces, em, [&](const TextLine& piece) { return page.frame.bottom - piece.baseline; });
  margins.numbering = take_line_numbers(page, pieces);
  take_listing_numbers(analysis, pieces, margins.numbering);
  for (const TextLine& tab : take_tabs(page, pieces)) margins.tabs.append_range(tab.runs);
  return margins;
}

}  // namespace bifolio::layout
