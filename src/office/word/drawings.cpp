#include "office/word/drawings.h"

#include "office/drawing/graphic.h"
#include "office/drawing/text_body.h"

namespace bifolio::office {
namespace {

// VML gives sizes as CSS does: "width:120pt;height:1.5in".
float css_points(std::string_view style, std::string_view property) {
  std::size_t at = style.find(property);
  while (at != style.npos && at > 0 && style[at - 1] == '-') at = style.find(property, at + 1);
  if (at == style.npos) return 0;
  style.remove_prefix(at + property.size());
  style = style.substr(0, style.find(';'));
  const float unit = style.ends_with("pt")   ? 1
                     : style.ends_with("in") ? 72
                     : style.ends_with("px") ? 0.75F
                                             : 0;
  return unit * parse_number<float>(style).value_or(0);
}

Frame vml_frame(Node image) {
  constexpr float kFixedOne = 65'536;  // An inset is a fraction, or with an f after it, a count of these.
  const auto inset = [&](const char* side) {
    return parse_number<float>(image.token(side)).value_or(0) /
           (image.token(side).ends_with('f') ? kFixedOne : 1);
  };
  const Node shape = image.parent();
  return {css_points(shape.token("style"), "width:"),
          css_points(shape.token("style"), "height:"),
          shape.string("alt"),
          {inset("cropleft"), inset("croptop"), 1 - inset("cropright"), 1 - inset("cropbottom")}};
}

Pieces read_element(Node node, Frame frame, const Story& story) {
  const std::string_view name = node.name();
  const Canvas canvas{story.part, story.file.draft};
  if (name == "txbxContent") {
    Story box{.file = story.file,
              .part = story.part,
              .note_depth = story.note_depth,
              .fields = Fields(story.fields.masks_page_numbers())};
    return read_blocks(node, box);
  }
  if (name == "txBody") return read_text_body(node, canvas);
  if (name == "graphicData" && (node["chart"] || node["relIds"])) return read_graphic(node, frame, canvas);
  if (name == "blip") return read_picture(node, frame, canvas);
  if (name == "imagedata" && !node.relationship().empty())
    return read_picture(node.relationship(), vml_frame(node), canvas);
  if (name == "textpath" && !node.token("string").empty())
    return {canvas.draft.piece(BlockKind::paragraph, {node.string("string")})};
  if (name == "OLEObject") note_embedded_object(node.token("ProgID"), canvas.draft);
  if (name == "inline" || name == "anchor") frame = frame_of(node["extent"], node["docPr"]);
  if (name == "pic" && node.parent().name() != "graphicData")
    frame.description = frame_of({}, node["nvPicPr"]["cNvPr"]).description;

  Pieces pieces;
  for (const Node child : node.children()) append(pieces, read_element(child, frame, story));
  if (!node["docPr"].flag("hidden").value_or(false)) return pieces;
  leave_out_hidden(std::move(pieces), canvas.draft);
  return {};
}

}  // namespace

Pieces read_drawing(Node drawing, const Story& story) { return read_element(drawing, {}, story); }

bool has_floating_shape(Node story) { return story.find("anchor") || story.find("pict"); }

}  // namespace bifolio::office
