// A page's tags as a tree that can be walked, with the runs and pictures that each element holds.
#pragma once

#include <cstdint>
#include <vector>

#include "layout/claim.h"

namespace bifolio::layout::tags {

// The standard structure types, by how they are read.
enum class Role : std::uint8_t {
  phrase,  // Part of the text around it. So is every type that is not known.
  group,
  section,
  paragraph,
  title,
  heading,
  caption,
  note,
  list,
  item,
  label,
  figure,
  formula,
  table,
  table_head,
  row,
  header_cell,
  cell,
  artifact,
};

struct Element {
  const Tag* tag = nullptr;
  Role role = Role::phrase;
  int level = 0;  // Of a heading whose type gives one.
  std::vector<const Element*> children;
  std::vector<int> runs;  // Its own, which come before its children.
  Box pictures;           // Around its own.
};

class Tree {
 public:
  Tree(const PageContent& page, RunIds runs);
  Tree(const Tree&) = delete;

  const Element& root() const { return elements_.back(); }

 private:
  std::vector<Element> elements_;
};

// Calls `visit` on the element and on all below it, in order.
void for_each_below(const Element& element, const auto& visit) {
  visit(element);
  for (const Element* child : element.children) for_each_below(*child, visit);
}

bool holds(const Element& element, Role role);

}  // namespace bifolio::layout::tags
