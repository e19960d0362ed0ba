#include "office/ooxml/xml.h"

#include <algorithm>
#include <array>
#include <new>
#include <ranges>
#include <vector>

#include "model/error.h"
#include "model/limits.h"
#include "office/clean.h"

namespace bifolio::office {
namespace {

// A table or a text box inside another takes a few levels of elements.
constexpr int kDepth = 8 * limits::kNesting;
constexpr unsigned kOptions =
    pugi::parse_escapes | pugi::parse_cdata | pugi::parse_eol | pugi::parse_ws_pcdata_single;

std::string_view local_name(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end)
    if (*end == ':') name = end + 1;
  return {name, end};
}

Node element_from(pugi::xml_node node) {
  while (node && node.type() != pugi::node_element) node = node.next_sibling();
  return Node(node);
}

class AlternateContentFinder : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    if (std::string_view(node.name()).ends_with(":AlternateContent")) alternatives.push_back(node);
    return depth() < kDepth;
  }

  std::vector<pugi::xml_node> alternatives;
};

std::string_view namespace_of(std::string_view prefix, pugi::xml_node node) {
  const std::string declaration = fmt::format("xmlns:{}", prefix);
  while (node && !node.attribute(declaration.c_str())) node = node.parent();
  return node.attribute(declaration.c_str()).value();
}

// The later additions to the format whose content is read: shapes, equations and the newer charts.
bool is_understood(std::string_view uri) {
  constexpr std::array kEndings{"/wordprocessingShape",
                                "/wordprocessingGroup",
                                "/wordprocessingCanvas",
                                "/drawing/2010/main",
                                "/chartex",
                                "/wordml/symex"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return uri.ends_with(ending); });
}

// Handwriting may lie on a canvas too. Its strokes are not read, and its other form is a picture.
bool is_readable(pugi::xml_node choice) {
  const auto is_known = [&](auto prefix) {
    return is_understood(namespace_of(std::string_view(prefix), choice));
  };
  return std::ranges::all_of(std::views::split(Node(choice).token("Requires"), ' '), is_known) &&
         !Node(choice).find("contentPart");
}

// The first choice that can be read, or else the last form, which is the one for old programs.
void keep_one_form(pugi::xml_node alternatives) {
  pugi::xml_node parent = alternatives.parent(), choice = alternatives.first_child();
  while (choice.next_sibling() && !is_readable(choice)) choice = choice.next_sibling();
  while (const pugi::xml_node child = choice.first_child())
    if (!parent.insert_move_before(child, alternatives)) break;
  parent.remove_child(alternatives);
}

}  // namespace

std::string_view Node::name() const { return local_name(node_.name()); }
Node Node::operator[](std::string_view name) const { return *children(name); }
Node Node::first() const { return element_from(node_.first_child()); }
Node Node::next() const { return element_from(node_.next_sibling()); }

Node Node::find(std::string_view name) const {
  return Node(node_.find_node([&](pugi::xml_node node) { return local_name(node.name()) == name; }));
}

std::string_view Node::token(std::string_view name) const {
  for (auto attribute = node_.first_attribute(); attribute; attribute = attribute.next_attribute())
    if (local_name(attribute.name()) == name) return attribute.value();
  return {};
}

std::string_view Node::relationship(std::string_view name) const {
  for (auto attribute = node_.first_attribute(); attribute; attribute = attribute.next_attribute())
    if (attribute.name() != name && local_name(attribute.name()) == name) return attribute.value();
  return {};
}

std::string Node::string(std::string_view name) const { return clean(token(name)); }
std::string Node::text() const { return clean(raw_text()); }

std::optional<bool> Node::flag(std::string_view name) const {
  const std::string_view value = token(name);
  if (value.empty()) return {};
  return value != "0" && value != "false" && value != "off";
}

std::optional<bool> Node::toggle() const {
  if (!*this) return {};
  return flag().value_or(true);
}

Xml::Xml(std::string bytes, std::string_view part) {
  if (const pugi::xml_parse_result result = parse(std::move(bytes), kOptions); !result)
    fail(ErrorCode::damaged, "The file is damaged: its part {} is not well-formed XML ({} at byte {}).",
         clean(part), result.description(), result.offset);
  AlternateContentFinder finder;
  if (!tree_->document.traverse(finder))
    fail(ErrorCode::too_large, "The file's part {} nests elements more than {} deep.", clean(part), kDepth);
  // Inner ones go first, while the outer ones that hold them still exist.
  for (const pugi::xml_node alternatives : std::views::reverse(finder.alternatives))
    keep_one_form(alternatives);
}

std::optional<Xml> Xml::fragment(std::string_view bytes) {
  Xml xml;
  if (!xml.parse(std::string(bytes), kOptions | pugi::parse_fragment)) return {};
  return xml;
}

pugi::xml_parse_result Xml::parse(std::string bytes, unsigned options) {
  tree_ = std::make_unique<Tree>(std::move(bytes));
  const auto result = tree_->document.load_buffer_inplace(tree_->bytes.data(), tree_->bytes.size(), options);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  return result;
}

}  // namespace bifolio::office
