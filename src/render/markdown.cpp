#include "render/markdown.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/unicode.h"
#include "render/html_text.h"
#include "render/markdown_text.h"
#include "render/remarks.h"
#include "render/unstyled.h"

namespace bifolio::render {
namespace {

using Place = Setting::Place;

constexpr int kDeepestHeading = 6;

void append_pipe_row(std::string& out, const Row& row, int columns, bool is_head, bool marked) {
  out += '|';
  if (marked) out += ' ' + page_marker(row.part.page->number);
  int column = 0;
  for (const Cell& cell : row.cells) {
    for (; column < cell.column; ++column) out += " |";
    out += ' ';
    append_markdown(out, cell.text, {.place = Place::cell, .already_bold = is_head});
    out += " |";
    ++column;
  }
  for (; column < columns; ++column) out += " |";
}

// A pipe table must have a header. The first row serves, unless the table is known to begin elsewhere.
void append_pipe_table(std::string& out, const Grid& grid, bool first_row_leads, bool markers) {
  const std::span rows = grid.rows;
  append_pipe_row(out, first_row_leads ? rows.front() : Row{}, grid.columns, true, false);
  out += "\n|";
  for (int column = 0; column < grid.columns; ++column) out += "---|";
  for (std::size_t i = first_row_leads; i < rows.size(); ++i) {
    out += '\n';
    append_pipe_row(out, rows[i], grid.columns, false, markers && turns_page(grid, i));
  }
}

void append_table(std::string& out, const Grid& grid, TableStyle style, bool continued, bool markers) {
  if (grid.rows.empty()) return;
  if (style == TableStyle::html || (style == TableStyle::automatic && grid.has_spans))
    append_html_table(out, grid, markers);
  else
    append_pipe_table(out, grid, grid.header_rows > 0 || !continued, markers);
}

void append_code(std::string& out, std::string_view code) {
  if (code.contains("<!--")) {  // A fence takes no escapes, and this would pass for a comment of ours.
    out += "<pre>";
    append_escaped_html(out, code);
    out += "</pre>";
    return;
  }
  const std::string fence = backticks_for(code, 3);
  out += fence + '\n';
  for (const char c : code)
    if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t') out += c;
  out += (code.ends_with('\n') ? "" : "\n") + fence;
}

bool is_list_number(std::string_view marker) {
  constexpr std::size_t kMostDigits = 9;  // CommonMark's bound.
  const std::size_t digits = marker.find_first_not_of("0123456789");
  return digits >= 1 && digits <= kMostDigits && digits + 1 == marker.size() &&
         (marker.back() == '.' || marker.back() == ')');
}

bool is_tex(const Text& text) {
  return text.spans.size() == 1 && text.spans[0].style.math && !text.spans[0].style.struck &&
         text.spans[0].begin == 0 && text.spans[0].end == text.plain.size();
}

class Writer {
 public:
  Writer(TableStyle tables, bool remarks) : tables_(tables), remarks_(remarks) {}

  std::string write(const Document& document) {
    for (const Notice& notice : document.notices) write_comment(comment(remark_of(notice)));
    const std::vector<Passage> passages = passages_of(document);
    auto next = passages.begin();
    for (const Page& page : document.pages) {
      end_list_before({next, passages.end()});
      if (page.number > furthest_page_) turn_to(page);
      for (const std::string& remark : remarks_of(page, document.paging)) write_comment(comment(remark));
      for (; next != passages.end() && &next->page() == &page; ++next) {
        end_list_before({next, passages.end()});
        // The remark of a header or a footer names its page, so the text need not turn back to it.
        if (!is_furniture(next->kind())) turn_to(page);
        if (const std::string remark = remark_of(*next); !remark.empty()) write_comment(comment(remark));
        write(*next);
      }
    }
    if (!out_.empty()) out_ += '\n';
    return std::move(out_);
  }

 private:
  // A list goes on over the comments that stand for a footer and a header.
  void end_list_before(std::span<const Passage> rest) {
    if (list_.empty()) return;
    const auto text = std::ranges::find_if(
        rest, [&](const Passage& passage) { return !remarks_ || !is_furniture(passage.kind()); });
    if (text == rest.end() || text->kind() != BlockKind::list_item) list_.clear();
  }

  void write(const Passage& passage) {
    const Block& block = passage.block();
    if (has_table(block)) return write_table(passage);
    if (is_all_remark(block)) return remarks_ ? void() : write_paragraph(remarked_words(passage));
    if (block.marker.empty() && passage.parts.size() == 1 && block.text.empty()) return;
    switch (block.kind) {
      case BlockKind::heading:
        start_block(std::string(std::clamp(block.level, 1, kDeepestHeading), '#') + ' ');
        return write_text(passage, block.marker, {.place = Place::heading, .already_bold = true});
      case BlockKind::list_item:
        return write_list_item(passage);
      case BlockKind::code:
        return write_code(passage);
      case BlockKind::formula:
        return write_formula(passage);
      case BlockKind::comment:
        start_block("> ");
        return write_text(passage, block.marker, {.line_prefix = "> "});
      default:
        start_block();
        return write_text(passage, block.marker, {});
    }
  }

  void start_block(std::string_view opening = {}) {
    if (!out_.empty()) out_ += "\n\n";
    out_ += opening;
    after_comment_ = false;
  }

  // Within a list, a comment is indented into the last item, so that the list goes on after it.
  void write_comment(const std::string& text) {
    if (!remarks_) return;
    if (!list_.empty())
      out_.append("\n").append(list_.back().indent, ' ');
    else if (!out_.empty())
      out_ += after_comment_ ? "\n" : "\n\n";
    out_ += text;
    after_comment_ = true;
  }

  void arrive_at(const Page& page) {
    page_ = &page;
    furthest_page_ = std::max(furthest_page_, page.number);
  }

  void turn_to(const Page& page) {
    if (page_ == &page) return;
    arrive_at(page);
    write_comment(page_marker(page.number));
  }

  void write_paragraph(const Text& text) {
    if (text.empty()) return;
    start_block();
    append_markdown(out_, text);
  }

  void write_table(const Passage& passage) {
    if (const Text* title = title_of(passage.block())) write_paragraph(*title);
    const Grid grid = grid_of(passage);
    if (grid.rows.empty()) return;
    start_block();
    append_table(out_, grid, tables_, passage.block().continues != Join::none, remarks_);
    arrive_at(*grid.rows.back().part.page);
  }

  void write_text(const Passage& passage, std::string_view marker, Setting setting) {
    if (passage.parts.size() == 1 && marker.empty())
      return append_markdown(out_, passage.block().text, setting);
    const JoinedText joined = joined_text(passage);
    Text stretch;
    if (!marker.empty()) {
      stretch.append(marker, {.superscript = passage.kind() == BlockKind::footnote});
      stretch.append(" ");
    }
    std::size_t done = 0;
    for (std::size_t i = 1; i < passage.parts.size(); ++i) {
      if (!remarks_ || passage.parts[i].page == page_) continue;
      const std::size_t turn = std::max(done, page_turn(joined.text.plain, joined.starts[i]));
      stretch.append(joined.text.slice(done, turn));
      append_markdown(out_, stretch, setting);
      const bool spaced = turn > 0 && joined.text.plain[turn - 1] == ' ';
      // At the start of a line, a comment would open a block of raw HTML.
      if (setting.starts_line && trimmed(stretch.plain).empty()) out_ += "&#32;";
      arrive_at(*passage.parts[i].page);
      out_ += fmt::format("{0}{1}{0}", spaced ? " " : "", page_marker(page_->number));
      setting.starts_line = false;
      stretch = {};
      done = turn;
    }
    stretch.append(joined.text.slice(done, std::string::npos));
    append_markdown(out_, stretch, setting);
  }

  // A word that the page breaks stays whole: the marker comes after it.
  static std::size_t page_turn(std::string_view text, std::size_t start) {
    if (start == 0 || text[start - 1] == ' ' || is_unspaced(last_code_point(text.substr(0, start))))
      return start;
    return std::min(text.find(' ', start), text.size() - 1) + 1;
  }

  void write_list_item(const Passage& passage) {
    const Block& block = passage.block();
    const bool in_list = !list_.empty();
    const bool goes_deeper = in_list && list_.back().level < block.level;
    while (!list_.empty() && list_.back().level >= block.level) list_.pop_back();
    const std::string_view marker = spoken_marker(block);
    const bool numbered = is_list_number(marker);
    const std::string opening =
        fmt::format("{:{}}{} ", "", list_.empty() ? 0 : list_.back().indent, numbered ? marker : "-");
    // Only a list that counts from 1 may interrupt its parent's text.
    if (!in_list || (goes_deeper && numbered && marker.substr(0, marker.size() - 1) != "1"))
      start_block(opening);
    else
      out_ += '\n' + opening;
    after_comment_ = false;
    list_.push_back({block.level, opening.size()});
    const std::string indent(opening.size(), ' ');
    write_text(passage, numbered ? "" : marker, {.line_prefix = indent});
  }

  // No marker can stand inside a fence, so each page's share has its own.
  void write_code(const Passage& passage) {
    const JoinedText joined = joined_text(passage);
    for (std::size_t first = 0, last = 0; first < passage.parts.size(); first = last) {
      while (last < passage.parts.size() && passage.parts[last].page == passage.parts[first].page) ++last;
      const std::size_t end = last < passage.parts.size() ? joined.starts[last] : joined.text.plain.size();
      turn_to(*passage.parts[first].page);
      start_block();
      append_code(out_, unstyled(joined.text.slice(joined.starts[first], end)));
    }
  }

  void write_formula(const Passage& passage) {
    const Text text = joined_text(passage).text;
    std::string_view number = passage.block().description;
    start_block();
    if (!is_tex(text)) {
      write_text(passage, {}, {});
      if (!number.empty()) append_markdown(out_ += ' ', Text{std::string(number)}, {.starts_line = false});
      return;
    }
    if (number.starts_with('(') && number.ends_with(')')) number = number.substr(1, number.size() - 2);
    const std::string tag = number.empty() ? "" : fmt::format(" \\tag{{{}}}", number);
    out_ += "$$" + inert_tex(text.plain + tag) + "$$";
  }

  struct OpenItem {
    int level;
    std::size_t indent;  // Of its text.
  };

  std::string out_;
  TableStyle tables_;
  bool remarks_;
  const Page* page_ = nullptr;  // That the last marker named.
  int furthest_page_ = 0;
  bool after_comment_ = false;
  std::vector<OpenItem> list_;
};

}  // namespace

std::string markdown(const Document& document, TableStyle tables) {
  return Writer(tables, true).write(document);
}

std::string bare_markdown(const Document& document, TableStyle tables) {
  return Writer(tables, false).write(document);
}

std::string bare_markdown(const Page& page, TableStyle tables) {
  return bare_markdown(Document{.pages = {page}}, tables);
}

std::string bare_markdown(const Table& table, TableStyle tables) {
  std::string out;
  append_table(out, grid_of(table), tables, false, false);
  return out;
}

}  // namespace bifolio::render
