#include "office/slides/presentation.h"

#include <map>
#include <optional>

#include <fmt/format.h>

#include "office/drawing/picture.h"
#include "office/drawing/shapes.h"
#include "office/drawing/text_body.h"

namespace bifolio::office {
namespace {

Node shapes_of(Node slide) { return slide["cSld"]["spTree"]; }

// A master has one placeholder for all kinds of title, and one for all kinds of content.
std::string_view role_of(Node placeholder) {
  const std::string_view type = placeholder.token("type");
  if (type == "title" || type == "ctrTitle") return "title";
  return type == "dt" || type == "ftr" || type == "sldNum" ? type : "body";
}

Node find_placeholder(Node slide, auto matches) {
  for (const Node shape : shapes_of(slide).children())
    if (const Node placeholder = placeholder_of(shape); placeholder && matches(placeholder)) return shape;
  return {};
}

Inheritance inheritance_of(Node placeholder, Node layout, Node master) {
  const auto same_role = [&](Node other) { return role_of(other) == role_of(placeholder); };
  const auto same_index = [&](Node other) {
    return same_role(other) && other.integer("idx").value_or(0) == placeholder.integer("idx").value_or(0);
  };
  const Node near = find_placeholder(layout, same_index).otherwise(find_placeholder(layout, same_role));
  const Node far = find_placeholder(master, same_role);
  const std::string style = fmt::format("{}Style", role_of(placeholder));  // Titles and content have one.
  return {near["spPr"]["xfrm"].otherwise(far["spPr"]["xfrm"]),
          {near["txBody"]["lstStyle"], far["txBody"]["lstStyle"], master["txStyles"][style]}};
}

class PresentationReader {
 public:
  PresentationReader(const Part& part, Draft& draft) : part_(part), draft_(draft) {
    for (const char* type : {"commentAuthors", "authors"}) {
      const Xml xml = part.by_type(type).xml();
      for (const Node author : xml.root().children()) authors_[author.string("id")] = author.string("name");
    }
  }

  void read() {
    const Xml xml = part_.xml();
    const Node size = xml.root()["sldSz"];
    edges_ = {0, 0, points(size, "cx"), points(size, "cy")};
    for (int number = 1; const Node entry : xml.root()["sldIdLst"].children()) {
      draft_.turn_to(number++);
      draft_.page().width = edges_.width();
      draft_.page().height = edges_.height();
      add_slide(part_.by_id(entry.relationship()));
    }
  }

 private:
  struct Template {
    Part part;
    Xml xml;
    std::optional<Pieces> running_heads;  // Once a slide has shown them.
  };

  Template& template_of(const Part& part, std::string_view type) {
    Part found = part.by_type(type);
    const auto [entry, is_new] = templates_.try_emplace(found.name());
    if (is_new) entry->second = {found, found.xml()};
    return entry->second;
  }

  void add_slide(const Part& part) {
    const Xml xml = part.xml();
    const Node slide = xml.root();
    if (!slide)
      return draft_.notice(Notice::Kind::failed,
                           fmt::format("Slide {} is missing from the file.", draft_.page_number()));
    if (!slide.flag("show").value_or(true))
      return draft_.notice(Notice::Kind::hidden,
                           fmt::format("Slide {} is hidden, and was left out.", draft_.page_number()));

    Template& layout = template_of(part, "slideLayout");
    Template& master = template_of(layout.part, "slideMaster");
    const Canvas canvas{.part = part, .draft = draft_, .slide = edges_, .inherit = [&](Node placeholder) {
                          return inheritance_of(placeholder, layout.xml.root(), master.xml.root());
                        }};
    draft_.add(read_shapes(shapes_of(slide), canvas));
    if (const Node background = slide["cSld"]["bg"].find("blip")) add_background(background, canvas);
    if (slide.flag("showMasterSp").value_or(true)) {
      add_standing_content(layout);
      if (layout.xml.root().flag("showMasterSp").value_or(true)) add_standing_content(master);
    }
    add_notes(part.by_type("notesSlide"));
    add_comments(part.by_type("comments"));
  }

  // Some programs export each slide as one picture, behind no shapes.
  void add_background(Node blip, const Canvas& canvas) {
    for (Piece& piece : read_picture(blip, {edges_.width(), edges_.height()}, canvas)) {
      piece.block.box = edges_;
      draft_.add(std::move(piece));
    }
  }

  // What a template puts on each of its slides, such as a copyright line. Only its running heads are
  // repeated.
  void add_standing_content(Template& source) {
    if (source.running_heads) {
      for (Piece& head : *source.running_heads) head.page = draft_.page_number();
      return draft_.add(*source.running_heads);
    }
    Pieces pieces = read_shapes(shapes_of(source.xml.root()),
                                {.part = source.part, .draft = draft_, .slide = edges_, .is_template = true});
    std::erase_if(pieces, is_ornament);
    draft_.add(pieces);
    std::erase_if(pieces, [](const Piece& piece) { return piece.block.kind != BlockKind::footer; });
    source.running_heads = std::move(pieces);
  }

  void add_notes(const Part& part) {
    const Xml xml = part.xml();
    for (const Node shape : shapes_of(xml.root()).children("sp"))
      if (const Node placeholder = placeholder_of(shape);
          role_of(placeholder) == "body" && placeholder.token("type") != "hdr")
        add_comment(read_lines(shape["txBody"], {part, draft_}), "");
  }

  // Old comments hold plain text. Newer ones hold paragraphs, and replies.
  void add_comments(const Part& part) {
    const Xml xml = part.xml();
    const auto add = [&](Node comment) {
      add_comment(comment["text"] ? Text{comment["text"].text()}.trimmed()
                                  : read_lines(comment["txBody"], {part, draft_}),
                  authors_[comment.string("authorId")]);
    };
    for (const Node comment : xml.root().children("cm")) {
      add(comment);
      for (const Node reply : comment["replyLst"].children()) add(reply);
    }
  }

  void add_comment(Text text, const std::string& author) {
    if (text.empty()) return;
    Piece piece = draft_.piece(BlockKind::comment, std::move(text));
    piece.block.description = author;
    draft_.add(std::move(piece));
  }

  const Part& part_;
  Draft& draft_;
  Box edges_;
  std::map<std::string, Template> templates_;   // Layouts and masters, by the names of their parts.
  std::map<std::string, std::string> authors_;  // By id.
};

}  // namespace

void read_presentation(const Part& part, Draft& draft) { PresentationReader(part, draft).read(); }

}  // namespace bifolio::office
