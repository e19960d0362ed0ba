#include "office/drawing/text_body.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "office/counter.h"
#include "office/equation.h"
#include "office/fonts.h"
#include "office/running_heads.h"

namespace bifolio::office {
namespace {

constexpr int kLevels = 9;

bool is_struck(Node properties, bool inherited) {
  const std::string_view strike = properties.token("strike");
  return strike.empty() ? inherited : strike != "noStrike";
}

void append_run(Text& text, Node run, bool struck, const Canvas& canvas) {
  if (canvas.masks_page_numbers && run.token("type") == "slidenum") return text.append(kPageNumber);
  const Node properties = run["rPr"];
  const std::string_view font = properties["latin"].token("typeface");
  const int baseline = properties.integer("baseline").value_or(0);
  const std::string_view symbols = properties["sym"].token("typeface");
  std::string characters = run["t"].text();
  if (is_symbol_font(symbols)) characters = with_private_symbols(characters, symbols);
  text.append(is_symbol_font(font) ? symbol_text(characters, font) : characters,
              {.bold = properties.flag("b").value_or(false),
               .italic = properties.flag("i").value_or(false),
               .struck = is_struck(properties, struck),
               .code = is_code_font(font),
               .superscript = baseline > 0,
               .subscript = baseline < 0,
               .link = canvas.part.address(properties["hlinkClick"].relationship())});
}

// A paragraph's own properties and those that it inherits, the nearest first.
std::vector<Node> layers_of(Node paragraph, int level, const std::vector<Node>& list_styles) {
  std::vector<Node> layers{paragraph["pPr"]};
  for (const Node style : list_styles) layers.push_back(style[fmt::format("lvl{}pPr", level + 1)]);
  return layers;
}

Text paragraph_text(Node paragraph, const std::vector<Node>& layers, const Canvas& canvas) {
  bool struck = false;
  for (const Node layer : std::views::reverse(layers)) struck = is_struck(layer["defRPr"], struck);
  Text text;
  for (const Node child : paragraph.children()) {
    if (child.name() == "r" || child.name() == "fld") append_run(text, child, struck, canvas);
    if (child.name() == "br") text.append("\n");
    if (child.name() == "m") text.append(equation_tex(child), {.math = true});
  }
  return text.trimmed();
}

// A scheme's name joins its digits and its punctuation, as in "romanLcParenBoth".
std::string show_scheme(int number, std::string_view scheme) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kFormats{
      {{"alphaLc", "lowerLetter"},
       {"alphaUc", "upperLetter"},
       {"romanLc", "lowerRoman"},
       {"romanUc", "upperRoman"},
       {"circleNum", "decimalEnclosedCircle"},
       {"ea1", "chineseCounting"},
       {"", "decimal"}}};
  const auto format =
      std::ranges::find_if(kFormats, [&](auto& entry) { return scheme.starts_with(entry.first); });
  std::string digits = show_counter(number, format->second);
  if (scheme.ends_with("ParenBoth")) return fmt::format("({})", digits);
  if (scheme.ends_with("ParenR")) return digits + ')';
  return scheme.ends_with("Period") ? digits + '.' : digits;
}

class Markers {
 public:
  // Empty for a paragraph that is no list item.
  std::string next(const std::vector<Node>& layers, int level) {
    const Node bullet = bullet_in(layers);
    std::fill(counters_.begin() + level + 1, counters_.end(), Counter{});
    Counter& counter = counters_[level];
    const int start = std::clamp(bullet.integer("startAt").value_or(1), 1, kHighestStart);
    if (counter.scheme != bullet.token("type") || counter.start != start)
      counter = {bullet.token("type"), start};
    if (bullet.name() == "buAutoNum") return show_scheme(start + counter.count++, counter.scheme);
    if (bullet.name() == "buChar")
      return bullet_text(bullet.string("char"), bullet.parent()["buFont"].token("typeface"));
    return bullet.name() == "buBlip" ? "•" : "";
  }

 private:
  struct Counter {
    std::string_view scheme;
    int start = 1, count = 0;
  };

  static Node bullet_in(const std::vector<Node>& layers) {
    for (const Node properties : layers)
      for (const Node child : properties.children())
        if (const auto name = child.name();
            name == "buNone" || name == "buChar" || name == "buAutoNum" || name == "buBlip")
          return child;
    return {};
  }

  std::array<Counter, kLevels> counters_;
};

}  // namespace

Pieces read_text_body(Node body, const Canvas& canvas, std::vector<Node> list_styles) {
  list_styles.insert(list_styles.begin(), body["lstStyle"]);
  Markers markers;
  Pieces pieces;
  for (const Node paragraph : body.children("p")) {
    const int level = std::clamp(paragraph["pPr"].integer("lvl").value_or(0), 0, kLevels - 1);
    const std::vector<Node> layers = layers_of(paragraph, level, list_styles);
    Piece piece = canvas.draft.piece(BlockKind::paragraph, paragraph_text(paragraph, layers, canvas));
    Block& block = piece.block;
    if (block.text.empty()) continue;
    block.marker = markers.next(layers, level);
    if (!block.marker.empty()) {
      block.kind = BlockKind::list_item;
      block.level = level + 1;
    } else if (is_all(block.text, &Style::math)) {
      block.kind = BlockKind::formula;
    }
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

Text read_lines(Node body, const Canvas& canvas, std::vector<Node> list_styles) {
  Pieces asides;
  return flatten(read_text_body(body, canvas, std::move(list_styles)), asides);
}

}  // namespace bifolio::office
