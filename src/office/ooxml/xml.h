// XML as the Office readers see it. Names are compared without their prefixes, so Transitional and Strict
// files, which differ in their namespaces, read alike. Where a file stores something twice, for new and for
// old programs, only one form is kept. No tree is too deep to walk by recursion.
#pragma once

#include <charconv>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace bifolio::office {

// The number that `text` starts with.
template <class Number>
std::optional<Number> parse_number(std::string_view text, auto... base) {
  Number number{};
  if (std::from_chars(text.data(), text.data() + text.size(), number, base...).ec != std::errc{}) return {};
  return number;
}

class Elements;

// An element, or nothing. Nothing has no children, attributes or text, so paths need no checks on the way.
class Node {
 public:
  Node() = default;
  explicit Node(pugi::xml_node node) : node_(node) {}
  explicit operator bool() const { return !node_.empty(); }
  bool operator==(const Node& other) const { return node_ == other.node_; }

  std::string_view name() const;
  Node operator[](std::string_view name) const;  // The first child of that name.
  Node find(std::string_view name) const;        // The first descendant of that name.
  Node first() const;
  Node next() const;
  Node parent() const { return Node(node_.parent()); }
  Elements children(std::string_view name = {}) const;
  Node otherwise(Node other) const { return *this ? *this : other; }

  // Attributes. Only `string` gives text that is fit to go into a document.
  std::string_view token(std::string_view name = "val") const;
  std::string string(std::string_view name = "val") const;
  std::optional<int> integer(std::string_view name = "val") const { return parse_number<int>(token(name)); }
  std::optional<bool> flag(std::string_view name = "val") const;
  // An attribute such as r:id, which may stand beside a plain id.
  std::string_view relationship(std::string_view name = "id") const;

  // For elements such as <w:b/>, which are on unless their value says otherwise.
  std::optional<bool> toggle() const;

  std::string_view raw_text() const { return node_.text().get(); }
  std::string text() const;

 private:
  pugi::xml_node node_;
};

// The children of an element that have a name, or all of them.
class Elements {
 public:
  Elements(Node first, std::string_view name) : node_(first), name_(name) { skip_others(); }

  Elements begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return !node_; }
  Node operator*() const { return node_; }
  void operator++() {
    node_ = node_.next();
    skip_others();
  }

 private:
  void skip_others() {
    while (node_ && !name_.empty() && node_.name() != name_) node_ = node_.next();
  }

  Node node_;
  std::string_view name_;
};

inline Elements Node::children(std::string_view name) const { return {first(), name}; }

// Owns a tree. Its nodes stay valid when it is moved.
class Xml {
 public:
  Xml() = default;
  // Fails with `damaged`, naming the part.
  Xml(std::string bytes, std::string_view part);
  // A run of sibling elements, if that is what the bytes are.
  static std::optional<Xml> fragment(std::string_view bytes);

  Node root() const { return tree_ ? Node(tree_->document).first() : Node(); }

 private:
  struct Tree {
    std::string bytes;
    pugi::xml_document document;
  };
  pugi::xml_parse_result parse(std::string bytes, unsigned options);

  std::unique_ptr<Tree> tree_;
};

}  // namespace bifolio::office
