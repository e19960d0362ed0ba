#include "layout/layout.h"

#include <numeric>

#include "layout/compose.h"
#include "layout/turn.h"

namespace bifolio::layout {

Page lay_out(const PageContent& content) {
  Page page{content.number, content.width, content.height, content.label};
  page.scanned_lines = content.scanned_lines;
  page.notices = content.notices;
  std::vector<int> runs(content.runs.size());
  std::iota(runs.begin(), runs.end(), 0);
  const std::vector<TextLine> lines = find_pieces(content, runs);
  for (std::size_t begin = 0, end = 1; begin < lines.size(); begin = end++) {
    while (end < lines.size() &&
           std::abs(lines[end].baseline - lines[end - 1].baseline) < 1.5f * lines[end].size)
      ++end;
    page.blocks.push_back(compose_lines(content, std::span(lines).subspan(begin, end - begin)));
    page.blocks.back().number = page.blocks.size();
    move_boxes(page.blocks.back(), content.to_page);
  }
  return page;
}

}  // namespace bifolio::layout
