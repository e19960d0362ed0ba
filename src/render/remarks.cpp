#include "render/remarks.h"

#include <fmt/format.h>

#include "render/grid.h"

namespace bifolio::render {

std::string comment(std::string_view text) {
  std::string out = "<!-- ";
  for (const char c : one_line(text)) {
    if (c == '>' && (out.ends_with("--") || out.ends_with("--!"))) {
      out += "&gt;";
    } else if (c == '!' && out.ends_with('<')) {
      out.pop_back();
      out += "&lt;!";
    } else {
      out += c;
    }
  }
  return out + " -->";
}

std::string page_marker(int number) { return fmt::format("<!-- p{} -->", number); }

std::string remark_of(const Notice& notice) {
  return fmt::format("{}: {}", name_of(notice.kind), notice.message);
}

std::vector<std::string> remarks_of(const Page& page, Paging paging) {
  std::vector<std::string> remarks;
  if (!page.label.empty() && page.label != std::to_string(page.number))
    remarks.push_back(fmt::format("{} {}", paging == Paging::sheets ? "sheet" : "printed", page.label));
  for (const Notice& notice : page.notices)
    remarks.push_back(fmt::format("{} (p{}): {}", name_of(notice.kind), page.number, notice.message));
  return remarks;
}

std::string remark_of(const Passage& passage) {
  const Block& block = passage.block();
  const Part& part = passage.parts.front();
  if (is_picture(block.kind)) {
    std::string remark = fmt::format("{} {}", name_of(block.kind), id_of(part));
    if (!block.description.empty()) remark += ": " + block.description;
    if (!block.text.empty()) remark += "; labels: " + joined_text(passage).text.plain;
    if (has_table(block) && block.origin == Origin::estimated) remark += "; the values below are estimates";
    return remark;
  }
  if (has_table(block)) {
    const std::string range = sheet_range(part, 0, block.table.rows - 1);
    return "table " + (range.empty() ? id_of(part, 't') : range);
  }
  if (block.kind == BlockKind::comment)
    return block.description.empty() ? "comment" : "comment: " + block.description;
  return block.kind == BlockKind::seal ? "seal" : "";
}

}  // namespace bifolio::render
