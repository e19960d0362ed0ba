#include "office/sheet/grid.h"

#include <algorithm>

#include "model/error.h"
#include "model/limits.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

Text linked(const Text& text, const std::string& address) {
  const std::string_view plain = text.plain;
  Text result;
  std::size_t done = 0;
  for (StyledSpan span : text.spans) {
    span.style.link = address;
    result.append(plain.substr(done, span.begin - done), {.link = address});
    result.append(plain.substr(span.begin, span.end - span.begin), span.style);
    done = span.end;
  }
  result.append(plain.substr(done), {.link = address});
  return result;
}

}  // namespace

void check_cell_count(std::size_t cells) {
  if (cells > limits::kTableCells)
    fail(ErrorCode::too_large, "A sheet has more than the limit of {} cells.", limits::kTableCells);
}

void Grid::add(int row, int column, const Text& styled, bool bold, double value) {
  const std::string_view text = trimmed(styled.plain);
  if (text.empty()) return;
  check_cell_count(cells.size() + 1);
  // A shared string is stored once in the file, but here once for each cell that shows it.
  if (texts_.size() + text.size() > limits::kUnzippedBytes)
    fail(ErrorCode::too_large, "A sheet expands to more than the limit of {} MiB of text.",
         limits::kUnzippedBytes / limits::kMebibyte);
  cells.push_back({.row = row,
                   .column = column,
                   .offset = static_cast<std::uint32_t>(texts_.size()),
                   .length = static_cast<std::uint32_t>(text.size()),
                   .bold = bold,
                   .value = value});
  if (!styled.spans.empty()) spans_[cells.back().offset] = styled.trimmed().spans;
  texts_ += text;
}

Text Grid::text(const GridCell& cell) const {
  Text result{std::string(plain(cell))};
  if (const auto spans = spans_.find(cell.offset); spans != spans_.end()) result.spans = spans->second;
  if (const auto link = links.find(cell.place()); link != links.end()) result = linked(result, link->second);
  return result;
}

GridCell* Grid::find(int row, int column) {
  const auto found = std::ranges::lower_bound(cells, std::pair(row, column), {}, &GridCell::place);
  return found != cells.end() && found->place() == std::pair(row, column) ? &*found : nullptr;
}

}  // namespace bifolio::office
