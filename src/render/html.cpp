#include "render/html.h"

#include <algorithm>

#include <fmt/format.h>

#include "render/html_text.h"
#include "render/remarks.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<meta charset="utf-8">
<style>table{border-collapse:collapse}td,th{border:1px solid;padding:.2em}.marked{list-style:none}</style>
<title>)";

std::string tag_of(const Block& block) {
  switch (block.kind) {
    case BlockKind::heading:
      return fmt::format("h{}", std::clamp(block.level, 1, 6));
    case BlockKind::list_item:
      return "li";
    case BlockKind::code:
      return "pre";
    case BlockKind::comment:
      return "blockquote";
    default:
      return has_table(block) ? "div" : "p";
  }
}

class Writer {
 public:
  std::string write(const Document& document) {
    out_ = kHead;
    append_escaped_html(out_, one_line(document.title));
    out_ += "</title>\n";
    for (const Notice& notice : document.notices) write_remark(remark_of(notice));
    const std::vector<Passage> passages = passages_of(document);
    auto next = passages.begin();
    for (const Page& page : document.pages) {
      turn_to(page, "\n");
      for (const std::string& remark : remarks_of(page, document.paging)) write_remark(remark);
      for (; next != passages.end() && &next->page() == &page; ++next) write(*next);
    }
    nest_lists(0);
    return std::move(out_);
  }

 private:
  void write_remark(const std::string& remark) {
    if (!remark.empty()) out_ += comment(remark) + '\n';
  }

  void turn_to(const Page& page, std::string_view ending) {
    if (std::exchange(page_, &page) != &page) out_.append(page_marker(page.number)).append(ending);
  }

  // Leaves a list open for an item of this level, or none for level 0.
  void nest_lists(int level) {
    for (; !levels_.empty() && levels_.back() > level; levels_.pop_back()) out_ += "</li></ul>\n";
    if (level == 0) return;
    const bool goes_on = !levels_.empty() && levels_.back() == level;
    out_ += goes_on ? "</li>\n" : "<ul>\n";
    if (!goes_on) levels_.push_back(level);
  }

  void write(const Passage& passage) {
    const Block& block = passage.block();
    if (is_furniture(block.kind)) return write_remark(remark_of(passage));
    const bool is_item = block.kind == BlockKind::list_item;
    nest_lists(is_item ? std::max(block.level, 1) : 0);
    turn_to(passage.page(), "\n");
    write_remark(remark_of(passage));
    if (is_all_remark(block)) return;
    const std::string tag = tag_of(block);
    out_ += fmt::format("<{} id=\"{}\"", tag, id_of(passage.parts.front()));
    if (tag == "p" && block.kind != BlockKind::paragraph)
      out_ += fmt::format(" class=\"{}\"", name_of(block.kind));
    out_ += is_item && !spoken_marker(block).empty() ? " class=\"marked\">" : ">";
    if (has_table(block)) {
      if (const Text* title = title_of(block)) append_html(out_, *title);
      const Grid grid = grid_of(passage);
      append_html_table(out_, grid, true);
      if (!grid.rows.empty()) page_ = grid.rows.back().part.page;
    } else {
      write_text(passage);
    }
    if (!is_item) out_ += fmt::format("</{}>\n", tag);
  }

  void write_text(const Passage& passage) {
    const Block& block = passage.block();
    if (const std::string_view marker = spoken_marker(block); !marker.empty()) {
      Text label;
      label.append(marker, {.superscript = block.kind == BlockKind::footnote});
      append_html(out_, label);
      out_ += ' ';
    }
    JoinedText joined = joined_text(passage);
    joined.starts.push_back(joined.text.plain.size());
    for (std::size_t i = 0; i < passage.parts.size(); ++i) {
      turn_to(*passage.parts[i].page, "");
      const Text text = joined.text.slice(joined.starts[i], joined.starts[i + 1]);
      if (block.kind == BlockKind::code)
        append_escaped_html(out_, unstyled(text));
      else
        append_html(out_, text, block.kind == BlockKind::heading);
    }
    if (block.kind == BlockKind::formula && !block.description.empty())
      append_escaped_html(out_, ' ' + block.description);
  }

  std::string out_;
  const Page* page_ = nullptr;
  std::vector<int> levels_;  // Of the open lists.
};

}  // namespace

std::string html(const Document& document) { return Writer().write(document); }

}  // namespace bifolio::render
