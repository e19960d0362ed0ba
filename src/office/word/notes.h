#pragma once

#include <map>
#include <string>
#include <string_view>

#include "office/draft.h"
#include "office/ooxml/part.h"

namespace bifolio::office {

struct Story;

// Footnotes, endnotes and comments. Each is read once, when the text refers to it.
class Notes {
 public:
  explicit Notes(const Part& document);

  void start_section(Node properties);

  // The next note's number or sign.
  std::string label(Node reference, int page);
  // Endnotes are kept back for `take_endnotes`.
  Pieces note(Node reference, const std::string& label, const Story& from);
  Pieces comment(Node reference, const Story& from);
  Pieces take_endnotes() { return std::move(kept_); }

 private:
  struct Collection {
    Collection(const Part& document, std::string_view type);
    Pieces read(Node reference, BlockKind kind, const Story& from);

    Part part;
    Xml xml;
    std::map<std::string_view, Node> unread;  // By id.
    Node rules;                               // For numbering, in the current section.
    int count = 0, page = 0;
  };

  Collection footnotes_, endnotes_, comments_;
  Pieces kept_;
};

// Whether the author typed the note's mark, which then follows the reference as ordinary text.
inline bool has_own_mark(Node reference) { return reference.flag("customMarkFollows").value_or(false); }

}  // namespace bifolio::office
