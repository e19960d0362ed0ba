#include <cmath>
#include <ranges>

#include "model/unicode.h"
#include "render/passage.h"
#include "render/unstyled.h"
#include "tools/ocr/results.h"
#include "tools/printed.h"

namespace bifolio::tools::ocr {
namespace {

// Layout takes out the hyphen of a word that is broken at the end of a line, but the line does show one.
bool ends_inside_word(std::string_view text, std::size_t end) {
  const char32_t before = last_code_point(text.substr(0, end)), after = first_code_point(text.substr(end));
  return is_lower(after) && is_letter(before) && !is_unspaced(before);
}

void append_printed_lines(std::vector<ScannedLine>& lines, const Block& block) {
  const auto append = [&](std::string_view text, const Box& box, float confidence) {
    if (!trimmed(text).empty()) lines.push_back({render::one_line(text), corners(box), confidence});
  };
  if (block.lines.empty()) append(marked_text(block), block.box, block.confidence);
  const std::string_view whole = block.text.plain;
  for (const Line& line : block.lines) {
    const std::size_t end = std::min<std::size_t>(line.end, whole.size());
    std::string text = render::unstyled(block.text.slice(line.begin, end));
    if (ends_inside_word(whole, end)) text += '-';
    if (&line == block.lines.data() && !block.marker.empty()) text = block.marker + ' ' + text;
    append(text, line.box, line.confidence);
  }
  if (block.kind != BlockKind::table) return;
  for (const Cell& cell : block.table.cells) append(render::unstyled(cell.text), cell.box, cell.confidence);
}

// The lines of the text layer in reading order, then those that OCR read.
std::vector<ScannedLine> lines_of(const Page& page) {
  std::vector<ScannedLine> lines;
  for (const Block& block : page.blocks) {
    if (block.origin != Origin::ocr && block.origin != Origin::estimated) append_printed_lines(lines, block);
  }
  lines.append_range(page.scanned_lines);
  return lines;
}

Json quad_of(const Quad& quad, float scale) {
  Json points = Json::array();
  for (const Point& point : quad) {
    points.push_back(Json::array({std::lround(point.x * scale), std::lround(point.y * scale)}));
  }
  return points;
}

}  // namespace

void add_lines(Json& result, const Document& document, const Json& arguments) {
  constexpr int kConfidenceDecimals = 6;  // All that a float holds.
  const double least = arguments["min_confidence"];
  const bool detail = arguments["detail"];
  std::string text;
  Json lines = Json::array();
  for (const Page& page : document.pages) {
    if (has_notice(page, Notice::Kind::pending)) continue;
    for (const ScannedLine& line : lines_of(page)) {
      const double confidence = rounded(line.confidence, kConfidenceDecimals);
      if (confidence < least) continue;
      text.append(lines.empty() ? "" : "\n").append(line.text);
      Json& entry = lines.emplace_back(roomy_object(4));
      entry["text"] = line.text;
      entry["box"] = quad_of(line.quad, pixels_per_unit(document));
      entry["page"] = page.number - 1;
      if (detail) entry["confidence"] = confidence;
    }
  }
  result["count"] = lines.size();
  result["recognized_text"] = std::move(text);
  result["lines"] = std::move(lines);
}

}  // namespace bifolio::tools::ocr
