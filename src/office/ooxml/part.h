// An OOXML file is a ZIP of XML parts, which point to each other by relationships.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "office/ooxml/archive.h"
#include "office/ooxml/xml.h"

namespace bifolio::office {

// A part, or nothing. A target outside the file is only ever an address: no part is opened from one.
class Part {
 public:
  Part() = default;
  // The package itself, whose relationships lead to the main part.
  explicit Part(Archive& archive) : Part(archive, "") {}
  explicit operator bool() const { return archive_ != nullptr; }

  const std::string& name() const { return name_; }
  Part by_id(std::string_view id) const;
  Part by_type(std::string_view type) const;       // By the last word of its URI, such as "styles".
  std::string address(std::string_view id) const;  // Of a hyperlink or a linked file.

  std::string bytes() const;
  Xml xml() const;
  // For parts too long to hold as a tree. Calls `take` for each `record` in the element `list`, and returns
  // the rest of the part.
  Xml stream(std::string_view list, std::string_view record, const std::function<void(Node)>& take) const;

 private:
  struct Relationship {
    std::string type, target;
    bool external = false;
  };
  Part(Archive& archive, std::string name);
  Part follow(const Relationship& relationship) const;

  Archive* archive_ = nullptr;
  std::string name_;
  std::map<std::string, Relationship, std::less<>> relationships_;
};

}  // namespace bifolio::office
