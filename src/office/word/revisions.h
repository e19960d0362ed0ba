#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "model/notice.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {

// Counts tracked changes as a person would: one stretch of inserted text is one insertion, however many runs,
// paragraphs and rows store it.
class Revisions {
 public:
  void count_in(Node story);
  std::optional<Notice> notice() const;

 private:
  enum class Kind : std::uint8_t { none, insertion, deletion, move_from, move_to, formatting };

  static Kind kind_of(Node mark);
  static Kind marked_in(Node properties, Kind otherwise);
  void visit(Node node, Kind kind);
  void pass(Kind kind);
  int count(Kind kind) const { return counts_.contains(kind) ? counts_.at(kind) : 0; }

  std::map<Kind, int> counts_;
  Kind last_ = Kind::none;
};

}  // namespace bifolio::office
