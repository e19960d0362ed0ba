#include "office/ooxml/part.h"

#include <filesystem>

#include <fmt/format.h>

namespace bifolio::office {
namespace {

std::string_view folder_of(std::string_view name) { return name.substr(0, name.rfind('/') + 1); }
std::string_view last_word_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = text[i] == '%' ? parse_number<unsigned>(text.substr(i + 1, 2), 16) : std::nullopt;
    result += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return result;
}

// Takes a part in chunks, and parses and drops its whole records as they arrive. Whatever it cannot cut out,
// such as the records of a part in UTF-16, stays in the rest.
class RecordCutter {
 public:
  RecordCutter(std::string_view list, std::string_view record) : list_(list), record_(record) {}

  void add(std::string_view chunk, const std::function<void(Node)>& take) {
    const bool first = rest_.empty();
    rest_ += chunk;
    if (first) find_list();
    if (end_tag_.empty()) return;
    const std::size_t found = chunk.rfind(end_tag_);
    if (found == chunk.npos) return;
    const std::size_t length = rest_.size() - chunk.size() + found + end_tag_.size() - start_;
    const std::optional<Xml> records = Xml::fragment(std::string_view(rest_).substr(start_, length));
    if (!records) return end_tag_.clear();
    for (const Node record : Elements(records->root(), record_)) take(record);
    rest_.erase(start_, length);
  }

  std::string rest() && { return std::move(rest_); }

 private:
  void find_list() {
    for (std::size_t open = rest_.find('<'); open != rest_.npos; open = rest_.find('<', open + 1)) {
      const std::size_t name_end = rest_.find_first_of(" \t\r\n>", open);
      const auto name = std::string_view(rest_).substr(open + 1, name_end - open - 1);
      const std::size_t prefix = name.find(':') + 1;
      if (name.substr(prefix) != list_) continue;
      start_ = rest_.find('>', open) + 1;
      if (start_ > 0) end_tag_ = fmt::format("</{}{}>", name.substr(0, prefix), record_);
      return;
    }
  }

  std::string_view list_, record_;
  std::string rest_;
  std::size_t start_ = 0;  // Of the records in `rest_`.
  std::string end_tag_;
};

}  // namespace

Part::Part(Archive& archive, std::string name) : archive_(&archive), name_(std::move(name)) {
  const std::string list = fmt::format("{}_rels/{}.rels", folder_of(name_), last_word_of(name_));
  if (!archive.has(list)) return;
  const Xml xml(archive.read(list), list);
  for (const Node node : xml.root().children())
    relationships_.emplace(node.token("Id"),
                           Relationship{std::string(last_word_of(node.token("Type"))), node.string("Target"),
                                        node.token("TargetMode") == "External"});
}

Part Part::follow(const Relationship& relationship) const {
  if (relationship.external) return {};
  const std::filesystem::path path = std::filesystem::path("/") / folder_of(name_) / relationship.target;
  const std::string name = path.lexically_normal().relative_path();
  for (const std::string& spelling : {name, percent_decoded(name)})
    if (archive_->has(spelling)) return {*archive_, spelling};
  return {};
}

Part Part::by_id(std::string_view id) const {
  const auto found = relationships_.find(id);
  return found == relationships_.end() ? Part() : follow(found->second);
}

Part Part::by_type(std::string_view type) const {
  for (const auto& [id, relationship] : relationships_)
    if (relationship.type == type) return follow(relationship);
  return {};
}

std::string Part::address(std::string_view id) const {
  const auto found = relationships_.find(id);
  return found != relationships_.end() && found->second.external ? found->second.target : "";
}

std::string Part::bytes() const { return *this ? archive_->read(name_) : ""; }
Xml Part::xml() const { return *this ? Xml(bytes(), name_) : Xml(); }

Xml Part::stream(std::string_view list, std::string_view record,
                 const std::function<void(Node)>& take) const {
  if (!*this) return {};
  RecordCutter cutter(list, record);
  archive_->read_in_chunks(name_, [&](std::string_view chunk) { cutter.add(chunk, take); });
  Xml rest(std::move(cutter).rest(), name_);
  for (const Node node : rest.root()[list].otherwise(rest.root()).children(record)) take(node);
  return rest;
}

}  // namespace bifolio::office
