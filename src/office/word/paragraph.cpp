#include "office/word/paragraph.h"

#include <algorithm>
#include <utility>

#include "model/unicode.h"
#include "office/equation.h"
#include "office/fonts.h"
#include "office/running_heads.h"
#include "office/struck.h"
#include "office/word/drawings.h"

namespace bifolio::office {
namespace {

// Contracts set whole clauses in heading styles, for the sake of their numbering.
constexpr std::size_t kHeadingCharacters = 250;

bool is_blank(std::string_view text) {
  while (!text.empty())
    if (!is_space(take_code_point(text))) return false;
  return true;
}

// What a child of a run shows, if it is text.
std::optional<std::string> characters_in(Node node, std::string_view font) {
  const std::string_view name = node.name();
  if (name == "t") return is_symbol_font(font) ? symbol_text(node.text(), font) : node.text();
  if (name == "tab" || name == "ptab") return "\t";
  if (name == "br" || name == "cr") return "\n";
  if (name == "noBreakHyphen") return "-";
  if (name != "sym" && name != "symEx") return {};
  std::string character;
  append_utf8(character, std::max<char32_t>(parse_number<unsigned>(node.token("char"), 16).value_or(0), ' '));
  return is_symbol_font(node.token("font")) ? symbol_text(character, node.token("font")) : character;
}

class ParagraphReader {
 public:
  ParagraphReader(Node paragraph, Story& story)
      : story_(story),
        draft_(story.file.draft),
        paragraph_(paragraph),
        format_(story.file.styles.paragraph_format(paragraph["pPr"])) {
    format_.runs.struck ^= story.struck;
  }

  Pieces read(const std::vector<Node>& nodes) && {
    if (format_.starts_page) story_.start_page();
    for (const Node node : nodes) read_content(node, "");
    story_.fields.end_paragraph();
    Marker marker = is_counted() ? story_.file.numbering.next(format_) : Marker();
    // A number alone is content too, as in the first column of a table.
    if (parts_.empty() && !marker.is_bullet) add_text(std::exchange(marker.text, ""), {});
    for (Piece& part : parts_)
      if (part.block.kind != BlockKind::formula) classify(part.block, std::exchange(marker, {}));
    append_asides(parts_, std::move(asides_));
    return std::move(parts_);
  }

 private:
  // An empty paragraph takes a number too, unless it is hidden, deleted or only a section break.
  bool is_counted() const {
    if (!parts_.empty()) return true;
    return !has_deleted_mark(paragraph_) && !paragraph_["pPr"]["sectPr"] &&
           !story_.file.styles.run_format(paragraph_["pPr"]["rPr"], format_).hidden;
  }

  void read_content(Node container, const std::string& link) {
    for (const Node node : container.children()) {
      const std::string_view name = node.name();
      if (name == "r")
        read_run(node, link);
      else if (name == "hyperlink")
        read_content(node, address_of(node));
      else if (name == "fldSimple" && story_.fields.masks(node.token("instr")))
        add_text(kPageNumber, {});
      else if (name == "fldSimple")
        read_content(node, link.empty() ? link_in(node.string("instr")) : link);
      else if (name == "oMath")
        add_text(equation_tex(node), {.math = true});
      else if (name == "oMathPara")
        add_equations(node);
      else if (name != "del" && name != "moveFrom" && !name.ends_with("Pr"))
        read_content(node, link);
    }
  }

  std::string address_of(Node hyperlink) const {
    const std::string address = story_.part.address(hyperlink.relationship());
    return address.empty() || hyperlink.token("anchor").empty() ? address
                                                                : address + '#' + hyperlink.string("anchor");
  }

  void read_run(Node run, const std::string& link) {
    const RunFormat format = story_.file.styles.run_format(run["rPr"], format_);
    for (const Node node : run.children()) {
      const std::string_view name = node.name();
      if (const auto text = characters_in(node, format.font))
        show(*text, format, link);
      else if (name == "fldChar")
        show(story_.fields.mark(node), format, link);
      else if (name == "instrText")
        story_.fields.add_instruction(node.text());
      else if (name == "lastRenderedPageBreak")
        story_.start_page();
      else if (name == "commentReference")
        append(asides_, story_.file.notes.comment(node, story_));
      else if (!format.hidden)
        read_anchored(node, link);
      if (name == "br" && node.token("type") == "page" && !format.hidden) story_.break_page();
    }
  }

  void show(std::string_view text, const RunFormat& format, const std::string& link) {
    if (!story_.fields.admits(text)) return;
    const bool on_white =
        story_.is_body && story_.table_depth == 0 && !story_.file.has_backdrop && !format.shaded;
    if (format.hidden || (format.white && on_white && !is_blank(text))) return draft_.leave_out_hidden(text);
    add_text(text, {.bold = format.bold,
                    .italic = format.italic,
                    .struck = format.struck || format.doubly_struck,
                    .code = format.code_style || (is_code_font(format.font) && !story_.file.typewritten),
                    .superscript = format.position == "superscript",
                    .subscript = format.position == "subscript",
                    .link = link.empty() ? story_.fields.link() : link});
  }

  void read_anchored(Node node, const std::string& link) {
    const std::string_view name = node.name();
    if (name == "ruby") {
      read_content(node["rubyBase"], link);
      draft_.notice(Notice::Kind::info, "The phonetic guides above some words were left out.");
    } else if (name == "footnoteReference" || name == "endnoteReference") {
      const std::string label = story_.file.notes.label(node, draft_.page_number());
      if (!has_own_mark(node)) add_text(label, {.superscript = true});
      append(asides_, story_.file.notes.note(node, label, story_));
    } else if (name == "drawing" || name == "pict" || name == "object") {
      append(asides_, read_drawing(node, story_));
      story_.page_is_blank = false;
    }
  }

  bool has_open_part() const { return !parts_.empty() && parts_.back().block.kind != BlockKind::formula; }

  // A part begins with its first visible character, so that it is on the page where that is.
  void add_text(std::string_view text, const Style& style) {
    if (is_blank(text)) return (has_open_part() ? parts_.back().block.text : indent_).append(text, style);
    if (!has_open_part()) {
      parts_.push_back(draft_.piece(BlockKind::paragraph, std::exchange(indent_, {})));
    } else if (parts_.back().page != draft_.page_number() && format_.kind == BlockKind::paragraph) {
      const bool spaced =
          is_space(last_code_point(parts_.back().block.text.plain)) || is_space(first_code_point(text));
      parts_.push_back(draft_.piece(BlockKind::paragraph));
      parts_.back().block.continues = spaced ? Join::space : Join::tight;
    }
    parts_.back().block.text.append(text, style);
    story_.page_is_blank = false;
  }

  void add_equations(Node display) {
    for (const Node equation : display.children("oMath")) {
      Piece piece = draft_.piece(BlockKind::formula);
      piece.block.text.append(equation_tex(equation), {.math = true});
      if (!piece.block.text.empty()) parts_.push_back(std::move(piece));
      story_.page_is_blank = false;
    }
  }

  BlockKind kind_of(const Text& text, const Marker& marker) const {
    using enum BlockKind;
    if (format_.kind == heading && count_code_points(text.plain) <= kHeadingCharacters) return heading;
    if (format_.kind == caption) return caption;
    if (!marker.text.empty()) return list_item;
    if (has_struck_text(text)) return paragraph;  // Code has no styles.
    if (format_.kind == code || (parts_.size() == 1 && is_all(text, &Style::code))) return code;
    return parts_.size() == 1 && is_all(text, &Style::math) ? formula : paragraph;
  }

  void classify(Block& block, const Marker& marker) const {
    std::string& plain = block.text.plain;
    block.kind = kind_of(block.text, marker);
    if (block.kind == BlockKind::code) {
      block.text = {plain.substr(0, plain.find_last_not_of(" \t\n") + 1)};
      return;
    }
    std::ranges::replace(plain, '\t', ' ');
    Text text;
    if (block.kind == BlockKind::list_item) {
      block.marker = marker.text;
      block.level = marker.depth;
    } else if (!marker.text.empty() && !marker.is_bullet) {
      text.append(marker.text + ' ');
    }
    text.append(block.text.trimmed());
    block.text = std::move(text);
    if (block.kind == BlockKind::heading) make_heading(block, format_.heading_level);
  }

  Story& story_;
  Draft& draft_;
  Node paragraph_;
  ParagraphFormat format_;
  Text indent_;  // Spaces before the first part, which matter in code.
  Pieces parts_, asides_;
};

}  // namespace

bool has_deleted_mark(Node paragraph) {
  const Node mark = paragraph["pPr"]["rPr"];
  return mark["del"] || mark["moveFrom"];
}

Pieces read_paragraph(const std::vector<Node>& nodes, Story& story) {
  return ParagraphReader(nodes.back(), story).read(nodes);
}

}  // namespace bifolio::office
