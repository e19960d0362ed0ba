// Word, Excel and PowerPoint files. Changing the bytes of a ZIP file would test only its checksums, so the
// bytes here are edits to the XML of a small package, which is zipped afterwards.
//
// Each file in packages/ holds the parts of one package as the children of its root. A part is named for its
// type of relationship, and every part is related to all the others, under that name as the id.
#include <pugixml.hpp>
#include <zip.h>

#include "invariants.h"
#include "office/office.h"
#include "targets.h"
#include "uses.h"

namespace bifolio::fuzz {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;

constexpr std::array kValues{"",
                             "0",
                             "1",
                             "2",
                             "3",
                             "-1",
                             "9",
                             "64",
                             "1000",
                             "16384",
                             "1048575",
                             "nan",
                             "inf",
                             "1e308",
                             "2147483647",
                             "-2147483648",
                             "99999999999999999999",
                             "A1:C3",
                             "B2",
                             "XFD1048576",
                             "A1:XFD1048576",
                             " ",
                             "\n",
                             "é東",
                             "\xC3",
                             "e\u0301",
                             "\uF0B7",
                             "_xD800_",
                             "%9%",
                             "'",
                             "D800",
                             "<!-- | `"};

std::vector<pugi::xml_node> elements_in_parts(pugi::xml_node package) {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node part : package.children())
    part.find_node([&](pugi::xml_node node) {
      if (node.type() == pugi::node_element) elements.push_back(node);
      return false;
    });
  return elements;
}

void edit(pugi::xml_node package, Choices& choices) {
  const std::vector<pugi::xml_node> elements = elements_in_parts(package);
  if (elements.empty()) return;
  pugi::xml_node node = choices.among(elements), other = choices.among(elements);
  const std::string value(choices.one_in(8) ? choices.bytes(12) : choices.among(kValues));
  const std::vector<pugi::xml_attribute> attributes(node.attributes_begin(), node.attributes_end());
  switch (choices.below(10)) {
    case 0:
      node.parent().remove_child(node);
      break;
    case 1:
      node.parent().insert_copy_after(node, node);
      break;
    case 2:
      node.append_copy(other);
      break;
    case 3:
      node.parent().insert_move_before(other, node);
      break;
    case 4:
      node.set_name(std::string(other.name()));
      break;
    case 5:
      for (const pugi::xml_attribute attribute : other.attributes())
        if (node != other) node.prepend_copy(attribute);
      break;
    default:
      attributes.empty() ? node.text().set(value) : choices.among(attributes).set_value(value);
  }
}

std::string text_of(pugi::xml_node node) {
  struct : pugi::xml_writer {
    void write(const void* data, std::size_t size) override {
      text.append(static_cast<const char*>(data), size);
    }
    std::string text;
  } writer;
  node.print(writer, "", pugi::format_raw);
  return std::move(writer.text);
}

Entries entries_of(pugi::xml_node package) {
  const std::string_view folder = package.name();
  std::string links = R"(<Relationships><Relationship Id="web" Target="é (b)c" TargetMode="External"/>)";
  for (const pugi::xml_node part : package.children())
    links += fmt::format(R"(<Relationship Id="{0}" Type="/{0}" Target="/{1}/{0}"/>)", part.name(), folder);
  links += "</Relationships>";
  Entries entries{{"_rels/.rels", links}};
  for (const pugi::xml_node part : package.children()) {
    entries.emplace_back(fmt::format("{}/{}", folder, part.name()), text_of(part.first_child()));
    entries.emplace_back(fmt::format("{}/_rels/{}.rels", folder, part.name()), links);
  }
  return entries;
}

std::string zipped(const Entries& entries) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  zip_source_keep(buffer.get());
  zip_t* archive = zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr);
  for (const auto& [name, content] : entries) {
    const auto index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_stat_t stat;
  require(zip_close(archive) == 0 && zip_source_stat(buffer.get(), &stat) == 0 &&
              zip_source_open(buffer.get()) == 0,
          "the package can be zipped");
  std::string bytes(stat.size, '\0');
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  return bytes;
}

pugi::xml_document load(std::string_view name) {
  pugi::xml_document xml;
  require(xml.load_file(fmt::format("{}/{}.xml", PACKAGES, name).c_str()), "a package is well formed", name);
  return xml;
}

void read_package(std::string_view bytes) {
  constexpr int kMostEdits = 24;
  Choices choices(bytes);
  const pugi::xml_document xml = load(choices.among({"word", "xl", "ppt"})), common = load("drawings");
  pugi::xml_node package = xml.first_child();
  for (const pugi::xml_node part : common.first_child().children()) package.append_copy(part);
  const Choices afterwards(choices.bytes(8));
  int edits = 0;
  for (; edits < kMostEdits && !choices.empty(); ++edits) edit(package, choices);

  office::ParsedFile parsed;
  const bool accepted = accepts([&] { parsed = office::read(zipped(entries_of(package)), ""); });
  require(accepted || edits > 0, "a package that is whole is read", package.name());
  use(parsed.document, afterwards);
}

}  // namespace

Target packages() { return {"packages", read_package, random_seeds(160)}; }

}  // namespace bifolio::fuzz
