#include "layout/tags/tree.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "layout/tags/strays.h"

namespace bifolio::layout::tags {
namespace {

constexpr int kDeepestHeading = 6;

Role role_named(std::string_view name) {
  using enum Role;
  static const std::unordered_map<std::string_view, Role> kRoles{{"Document", group},
                                                                 {"DocumentFragment", group},
                                                                 {"Part", group},
                                                                 {"Art", group},
                                                                 {"Div", group},
                                                                 {"Aside", group},
                                                                 {"BlockQuote", group},
                                                                 {"TOC", group},
                                                                 {"Index", group},
                                                                 {"Sect", section},
                                                                 {"P", paragraph},
                                                                 {"TOCI", paragraph},
                                                                 {"BibEntry", paragraph},
                                                                 {"H", heading},
                                                                 {"Title", title},
                                                                 {"Caption", caption},
                                                                 {"Note", note},
                                                                 {"FENote", note},
                                                                 {"L", list},
                                                                 {"LI", item},
                                                                 {"Lbl", label},
                                                                 {"Figure", figure},
                                                                 {"Formula", formula},
                                                                 {"Table", table},
                                                                 {"THead", table_head},
                                                                 {"TR", row},
                                                                 {"TH", header_cell},
                                                                 {"TD", cell},
                                                                 {"Artifact", artifact}};
  const auto found = kRoles.find(name);
  return found == kRoles.end() ? phrase : found->second;
}

Element element_of(const Tag& tag) {
  const std::string& name = tag.role;
  if (name.size() >= 2 && name[0] == 'H' && name[1] >= '1' && name[1] <= '9')
    return {&tag, Role::heading,
            name.size() > 2 ? kDeepestHeading : std::min(name[1] - '0', kDeepestHeading)};
  return {&tag, role_named(name)};
}

}  // namespace

Tree::Tree(const PageContent& page, RunIds runs) {
  static const Tag kRoot;
  const int count = page.tags.size();
  elements_.reserve(count + 1);
  for (const Tag& tag : page.tags) elements_.push_back(element_of(tag));
  elements_.push_back({&kRoot, Role::group});
  for (int i = 0; i < count; ++i) {
    const int parent = page.tags[i].parent;
    elements_[parent >= 0 && parent < i ? parent : count].children.push_back(&elements_[i]);
  }
  const std::vector<int> tags = adopt_strays(page, runs);
  for (const int id : runs)
    if (tags[id] != kNone) elements_[tags[id]].runs.push_back(id);
  for (const Picture& picture : page.pictures)
    if (picture.tag != kNone)
      elements_[picture.tag].pictures = unite(elements_[picture.tag].pictures, picture.box);
}

bool holds(const Element& element, Role role) {
  return std::ranges::any_of(
      element.children, [&](const Element* child) { return child->role == role || holds(*child, role); });
}

}  // namespace bifolio::layout::tags
