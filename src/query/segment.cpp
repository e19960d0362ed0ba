#include "query/segment.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "model/unicode.h"
#include "query/sentences.h"
#include "render/grid.h"
#include "render/unstyled.h"

namespace bifolio::query {
namespace {

using render::Passage;

constexpr std::size_t kTitleBytes = 80;

Segment text_segment(const Passage& passage, int section) {
  Segment segment{.kind = passage.kind(), .section = section};
  render::JoinedText joined = joined_text(passage);
  if (const std::string_view marker = render::spoken_marker(passage.block()); !marker.empty()) {
    segment.text.plain = std::string(marker) + ' ';
    segment.marker_size = segment.text.plain.size();
    segment.text.append(joined.text);
  } else {
    segment.text = std::move(joined.text);
  }
  for (std::size_t i = 0; i < passage.parts.size(); ++i) {
    const render::Part& part = passage.parts[i];
    const std::uint32_t start = segment.marker_size + joined.starts[i];
    const std::span lines = part.block->lines;
    segment.stretches.push_back({i == 0 ? 0 : start, part, lines.empty() ? nullptr : lines.data()});
    for (const Line& line : lines.subspan(!lines.empty()))
      segment.stretches.push_back(
          {std::max(start + line.begin, segment.stretches.back().begin), part, &line});
  }
  return segment;
}

void add_rows(std::vector<Segment>& segments, const Passage& passage, int section) {
  const int first_row = segments.size();
  for (const render::Row& row : grid_of(passage).rows) {
    if (row.cells.empty()) continue;
    Segment& segment = segments.emplace_back(Segment{.kind = BlockKind::table,
                                                     .stretches = {{0, row.part}},
                                                     .section = section,
                                                     .row = row.index,
                                                     .cells = row.cells,
                                                     .first_row = first_row,
                                                     .header = row.header});
    std::string& plain = segment.text.plain;
    for (const Cell& cell : row.cells) {
      if (&cell != row.cells.data()) plain += Segment::kCellBreak;
      const std::size_t start = plain.size();
      segment.text.append(cell.text);
      std::replace(plain.begin() + start, plain.end(), Segment::kCellBreak, ' ');
    }
  }
}

void add_furniture(std::vector<Segment>& segments, const Document& document) {
  std::unordered_set<std::string> seen;
  for (const Page& page : document.pages)
    for (const Block& block : page.blocks)
      if (is_furniture(block.kind) &&
          (!is_dispensable(block) || seen.insert(render::unstyled(block.text)).second))
        segments.push_back(text_segment({{{&page, &block}}}, Segment::kNone));
}

}  // namespace

const Stretch& Segment::stretch_at(std::size_t offset) const {
  return *std::prev(std::ranges::upper_bound(stretches, offset, {}, &Stretch::begin));
}

const Cell* Segment::cell_at(std::size_t offset) const {
  return is_row() ? &cells[std::ranges::count(std::string_view(text.plain).substr(0, offset), kCellBreak)]
                  : nullptr;
}

std::vector<Segment> segments_of(const Document& document, bool with_descriptions) {
  std::vector<Segment> segments;
  std::vector<std::pair<int, int>> open;  // The level and the segment of each heading above.
  for (const Passage& passage : render::running_text_of(document)) {
    const Block& block = passage.block();
    const bool is_heading = block.kind == BlockKind::heading;
    while (is_heading && !open.empty() && open.back().first >= block.level) open.pop_back();
    const int section = open.empty() ? Segment::kNone : open.back().second;
    if (!block.text.empty() || !block.marker.empty() || passage.parts.size() > 1) {
      Segment segment = text_segment(passage, section);
      if (is_heading) open.emplace_back(block.level, segments.size());
      if (is_heading || !segment.text.empty()) segments.push_back(std::move(segment));
    }
    if (with_descriptions && !block.description.empty())
      segments.push_back({.kind = block.kind,
                          .text = {block.description},
                          .stretches = {{0, passage.parts[0]}},
                          .section = section});
    if (render::has_table(block)) add_rows(segments, passage, section);
  }
  add_furniture(segments, document);
  return segments;
}

std::string anchor_of(const Segment& segment, std::size_t begin, std::size_t end) {
  const render::Part &first = segment.stretch_at(begin).part,
                     &last = segment.stretch_at(std::max(end, begin + 1) - 1).part;
  const int row = std::max(segment.row, 0);
  if (std::string range = sheet_range(first, row, row); !range.empty()) return range;
  return first == last ? id_of(first) : fmt::format("{}-{}", id_of(first), id_of(last));
}

Text shown(const Segment& segment, std::size_t begin, std::size_t end) {
  const std::string_view plain = std::string_view(segment.text.plain).substr(0, end);
  Text text;
  for (std::size_t next = 0;
       segment.is_row() && (next = plain.find(Segment::kCellBreak, begin)) < plain.size(); begin = next + 1) {
    text.append(segment.text.slice(begin, next));
    text.append(" | ");
  }
  text.append(segment.text.slice(begin, end));
  return render::flattened(text);
}

Text section_of(std::span<const Segment> segments, const Segment& segment) {
  const Segment* heading = segment.kind == BlockKind::heading  ? &segment
                           : segment.section == Segment::kNone ? nullptr
                                                               : &segments[segment.section];
  if (!heading) return {};
  Text title;
  // The top heading is often the document's title, which places nothing.
  if (heading->section > 0) {
    title = opening_of(segments[heading->section].text, kTitleBytes);
    title.append(" > ");
  }
  title.append(opening_of(heading->text, kTitleBytes));
  return title;
}

Text column_title(std::span<const Segment> segments, const Segment& row, int column) {
  Text title;
  for (const Segment* above = &segments[row.first_row]; above != &row; ++above) {
    // With no header marked, the first row is the best guess at one, unless it is a label and its amount.
    const bool is_guess = above == &segments[row.first_row] &&
                          (above->cells.size() > 2 || !std::ranges::any_of(above->text.plain, is_digit));
    if (!above->header && !is_guess) break;
    const auto after = std::ranges::upper_bound(above->cells, column, {}, &Cell::column);
    if (after == above->cells.begin() || after[-1].column + after[-1].column_span <= column) continue;
    title.append(" ");
    title.append(opening_of(after[-1].text, kTitleBytes));
  }
  return opening_of(title, kTitleBytes);
}

}  // namespace bifolio::query
