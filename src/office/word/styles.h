#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {

// Formatting comes in layers: the defaults, a paragraph style and its bases, a character style, then the
// run's own. Each `apply` lays the next one over those before.
struct RunFormat {
  bool bold = false, italic = false, struck = false, doubly_struck = false;
  bool hidden = false, white = false, shaded = false, code_style = false;
  std::string_view font, position;

  void apply(Node properties);
};

struct ParagraphFormat {
  BlockKind kind = BlockKind::paragraph;  // Or a heading, a caption or code.
  int heading_level = 0;
  std::string_view style;
  int list = 0;
  std::optional<int> list_level;
  int named_depth = 0;  // "List Bullet 2" is a list of its own that only looks nested.
  bool starts_page = false;
  RunFormat runs;

  void apply(Node properties);
};

class Styles {
 public:
  explicit Styles(Xml xml);

  // From the `pPr` of a paragraph, and the `rPr` of a run in it.
  ParagraphFormat paragraph_format(Node properties);
  RunFormat run_format(Node properties, const ParagraphFormat& paragraph) const;
  Node find(std::string_view id) const;
  // Whether a character or table style sets `strike`, which reverses that of a paragraph style.
  bool strikes(std::string_view id) const;
  // Whether a table style does so for some places, such as its last row.
  bool strikes_in_places(std::string_view id) const;

 private:
  std::vector<Node> layers_of(std::string_view id) const;
  ParagraphFormat format_of(std::string_view id) const;

  Xml xml_;
  std::map<std::string_view, Node> styles_;
  std::string_view default_style_;
  std::map<std::string, ParagraphFormat, std::less<>> formats_;
};

}  // namespace bifolio::office
