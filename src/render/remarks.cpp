#include "render/remarks.h"

#include <map>

#include <fmt/format.h>

#include "render/grid.h"
#include "render/unstyled.h"

namespace bifolio::render {

std::string comment(std::string_view text) { return long_comment(one_line(text)); }

std::string long_comment(std::string_view lines) {
  std::string out = "<!-- ";
  for (const char c : lines) {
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

Notice estimate_notice(const Part& chart) {
  return {Notice::Kind::doubtful, fmt::format("The values of chart {} are estimates.", id_of(chart))};
}

std::vector<Notice> notices_of(const Document& document) {
  struct Run {
    const Notice* notice;
    PageRange pages;
  };
  std::vector<Run> runs;
  std::map<std::string_view, std::size_t> latest;
  for (const Page& page : document.pages) {
    for (const Notice& notice : page.notices) {
      const auto found = latest.find(notice.message);
      if (found != latest.end() && runs[found->second].pages.last + 1 >= page.number) {
        runs[found->second].pages.last = page.number;
        continue;
      }
      latest[notice.message] = runs.size();
      runs.push_back({&notice, {page.number, page.number}});
    }
  }
  std::vector<Notice> notices = document.notices;
  for (const auto& [notice, pages] : runs)
    notices.push_back({notice->kind, fmt::format("{}: {}", id_of(pages), notice->message)});
  for (const Page& page : document.pages)
    for (const Block& block : page.blocks)
      if (block.origin == Origin::estimated) notices.push_back(estimate_notice({&page, &block}));
  return notices;
}

Text remarked_words(const Passage& passage) {
  Text words{passage.block().description};
  const Text printed = joined_text(passage).text;
  if (!words.empty() && !printed.empty()) words.append("\n");
  words.append(printed);
  return words;
}

std::string remark_of(const Passage& passage) {
  const Block& block = passage.block();
  const Part& part = passage.parts.front();
  if (is_furniture(block.kind))
    return fmt::format("{} {}: {}", name_of(block.kind), id_of(part), unstyled(joined_text(passage).text));
  if (is_picture(block.kind)) {
    std::string remark = fmt::format("{} {}", name_of(block.kind), id_of(part));
    if (!block.description.empty()) remark += ": " + block.description;
    if (!block.text.empty() && !title_of(block)) remark += "; labels: " + unstyled(joined_text(passage).text);
    if (has_table(block) && block.origin == Origin::estimated) remark += "; the values below are estimates";
    return remark;
  }
  if (has_table(block)) {
    if (block.table.sheet_row == 0) return "table " + id_of(part, 't');
    std::string remark = "table";
    for (const Part& rows : passage.parts) remark += ' ' + sheet_range(rows, 0, rows.block->table.rows - 1);
    return remark;
  }
  if (block.kind == BlockKind::comment)
    return block.description.empty() ? "comment" : "comment: " + block.description;
  return block.kind == BlockKind::seal ? "seal" : "";
}

}  // namespace bifolio::render
