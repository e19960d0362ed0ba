#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "office/ooxml/xml.h"
#include "office/word/styles.h"

namespace bifolio::office {

struct Marker {
  std::string text;  // Empty where the list shows none.
  int depth = 0;     // From 1.
  bool is_bullet = false;
};

// Counts the numbered paragraphs of a document, which must be given to it in order.
class Numbering {
 public:
  Numbering(Xml xml, const Styles& styles);

  Marker next(const ParagraphFormat& format);

 private:
  static constexpr int kLevels = 9;
  struct List {
    int sequence = 0;  // Lists with the same abstract definition carry on each other's count.
    std::array<Node, kLevels> levels;
    std::array<int, kLevels> starts{};
    std::array<bool, kLevels> restarts{};  // At its first paragraph of that level.
  };
  using Counters = std::array<std::optional<int>, kLevels>;

  static List define(Node instance, Node definition);
  static int level_of(const ParagraphFormat& format, const List& list);
  static std::string show(const List& list, int level, const Counters& counters);

  Xml xml_;
  std::map<int, List> lists_;
  std::map<int, Counters> sequences_;
};

}  // namespace bifolio::office
