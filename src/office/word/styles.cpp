#include "office/word/styles.h"

#include <algorithm>
#include <array>

#include "model/limits.h"
#include "model/unicode.h"

namespace bifolio::office {
namespace {

constexpr int kHeadingLevels = 9;

// Built-in styles have English names in every edition of Word, whatever their ids.
std::string simplified(std::string_view name) {
  std::string simple = lower_case(name);
  std::erase(simple, ' ');
  return simple;
}

bool names_code(std::string_view name) {
  constexpr std::array kNames{
      "code",         "sourcecode", "sourcetext", "htmlcode",   "htmlpreformatted", "verbatim",
      "verbatimchar", "codeblock",  "codechar",   "inlinecode", "preformattedtext"};
  return std::ranges::contains(kNames, name);
}

void set_outline_level(ParagraphFormat& format, long level) {
  if (level >= 1 && level <= kHeadingLevels) {
    format.kind = BlockKind::heading;
    format.heading_level = level;
  } else if (format.kind == BlockKind::heading) {
    format.kind = BlockKind::paragraph;
  }
}

void apply_name(ParagraphFormat& format, std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_first_of("123456789"));
  const int number = parse_number<int>(name.substr(stem.size())).value_or(0);
  if (stem == "heading" && number > 0) set_outline_level(format, number);
  if (name == "title") set_outline_level(format, 1);
  if (name == "subtitle") set_outline_level(format, 0);
  if (name == "caption") format.kind = BlockKind::caption;
  if (names_code(name)) format.kind = BlockKind::code;
  if (stem == "listbullet" || stem == "listnumber") format.named_depth = std::min(number, kHeadingLevels);
}

bool is_shade(Node shading) {
  const std::string_view fill = shading.token("fill"), pattern = shading.token();
  return (!fill.empty() && fill != "auto" && fill != "FFFFFF") || (pattern != "clear" && pattern != "nil");
}

}  // namespace

void RunFormat::apply(Node properties) {
  for (const Node property : properties.children()) {
    const std::string_view name = property.name();
    if (name == "b") bold = *property.toggle();
    if (name == "i") italic = *property.toggle();
    if (name == "strike") struck = *property.toggle();
    if (name == "dstrike") doubly_struck = *property.toggle();
    if (name == "vanish") hidden = *property.toggle();
    if (name == "vertAlign") position = property.token();
    if (name == "color") white = lower_case(property.token()) == "ffffff";
    if (name == "shd") shaded |= is_shade(property);
    if (name == "highlight" || name == "textOutline" || name == "shadow")
      shaded |= property.token() != "none";
    if (name != "rFonts") continue;
    if (!property.token("ascii").empty()) font = property.token("ascii");
    if (!property.token("asciiTheme").empty()) font = {};
  }
}

void ParagraphFormat::apply(Node properties) {
  for (const Node property : properties.children()) {
    const std::string_view name = property.name();
    if (name == "outlineLvl") set_outline_level(*this, property.integer().value_or(-1) + 1L);
    if (name == "pageBreakBefore") starts_page = *property.toggle();
    if (name == "shd") runs.shaded |= is_shade(property);
    if (name != "numPr") continue;
    list = property["numId"].integer().value_or(list);
    if (property["ilvl"]) list_level = property["ilvl"].integer();
  }
}

Styles::Styles(Xml xml) : xml_(std::move(xml)) {
  for (const Node style : xml_.root().children("style")) {
    styles_.emplace(style.token("styleId"), style);
    if (style.token("type") == "paragraph" && style.flag("default").value_or(false))
      default_style_ = style.token("styleId");
  }
}

Node Styles::find(std::string_view id) const {
  if (id.empty()) return {};
  const auto found = styles_.find(id);
  return found == styles_.end() ? Node() : found->second;
}

std::vector<Node> Styles::layers_of(std::string_view id) const {
  std::vector<Node> layers;
  for (Node style = find(id); style && layers.size() < limits::kNesting;
       style = find(style["basedOn"].token()))
    layers.insert(layers.begin(), style);
  return layers;
}

ParagraphFormat Styles::format_of(std::string_view id) const {
  ParagraphFormat format{.style = find(id).token("styleId")};
  format.runs.apply(xml_.root()["docDefaults"]["rPrDefault"]["rPr"]);
  // Generated files use built-in styles without defining them.
  if (!find(id)) apply_name(format, simplified(id));
  for (const Node style : layers_of(id)) {
    apply_name(format, simplified(style["name"].token()));
    format.apply(style["pPr"]);
    format.runs.apply(style["rPr"]);
  }
  // The look of all headings or captions is no emphasis.
  if (format.kind != BlockKind::paragraph) format.runs.bold = format.runs.italic = false;
  return format;
}

ParagraphFormat Styles::paragraph_format(Node properties) {
  const std::string_view id = properties["pStyle"] ? properties["pStyle"].token() : default_style_;
  auto known = formats_.find(id);
  if (known == formats_.end()) known = formats_.emplace(id, format_of(id)).first;
  ParagraphFormat format = known->second;
  format.apply(properties);
  return format;
}

RunFormat Styles::run_format(Node properties, const ParagraphFormat& paragraph) const {
  RunFormat format = paragraph.runs;
  for (const Node style : layers_of(properties["rStyle"].token())) {
    format.apply(style["rPr"]);
    format.code_style |= names_code(simplified(style["name"].token()));
  }
  format.struck = paragraph.runs.struck != strikes(properties["rStyle"].token());
  format.apply(properties);
  return format;
}

bool Styles::strikes(std::string_view id) const {
  bool struck = false;
  for (const Node style : layers_of(id)) struck = style["rPr"]["strike"].toggle().value_or(struck);
  return struck;
}

bool Styles::strikes_in_places(std::string_view id) const {
  for (const Node style : layers_of(id))
    for (const Node place : style.children("tblStylePr"))
      if (place["rPr"]["strike"].toggle().value_or(false)) return true;
  return false;
}

}  // namespace bifolio::office
