// These entries are read from the file itself, which costs next to nothing. The reader knows no ciphers and
// repairs nothing: where it fails, PDFium writes a plain and sound copy, and that is read instead.
#include "pdf/catalog.h"

#include <ranges>
#include <unordered_set>

#include "model/error.h"
#include "model/limits.h"
#include "pdf/fonts.h"
#include "pdf/layers.h"

namespace bifolio::pdf {
namespace {

constexpr float kSmallestUnit = 1e-3F, kLargestUnit = 75'000;  // The largest is Acrobat's.

std::string plain_copy(pdfium::Document* document) {
  struct Sink : pdfium::Writer {
    std::string bytes;
  };
  Sink sink{{.version = 1, .write = [](pdfium::Writer* self, const void* data, unsigned long size) {
               std::string& bytes = static_cast<Sink*>(self)->bytes;
               if (bytes.size() > limits::kSourceBytes) return 0;
               bytes.append(static_cast<const char*>(data), size);
               return 1;
             }}};
  return FPDF_SaveAsCopy(document, &sink, pdfium::kSaveDecrypted) ? std::move(sink.bytes) : std::string();
}

Object first_of(const Object& array) {
  const std::vector<Object> items = array.items();
  return items.empty() ? Object() : items[0];
}

Object inherited(Object node, std::string_view key) {
  for (int depth = 0; node && depth < limits::kNesting; ++depth, node = node["Parent"])
    if (const Object value = node[key]) return value;
  return {};
}

// Fonts may share a name. A code that they give to different glyphs is left without one.
void add_glyph_names(const Object& font, GlyphNames& names) {
  char32_t code = 0;
  for (const Object& item : font["Encoding"]["Differences"].items()) {
    if (const auto first = item.integer()) {
      code = *first;
    } else if (std::string& name = names.try_emplace(code++, item.name()).first->second;
               name != item.name()) {
      name.clear();
    }
  }
}

}  // namespace

class Catalog::Reader {
 public:
  Reader(std::string_view file, int page_count) : objects_(file) {
    std::unordered_set<const void*> seen;
    add_pages(objects_.catalog()["Pages"], 0, seen);
    if (std::ssize(pages_) != page_count) fail(ErrorCode::damaged, "the PDF's page tree is damaged");
  }

  PageEntries entries_of(int number) {
    const Object page = page_at(number);
    PageEntries entries{.is_portfolio_cover = is_portfolio_};
    if (const float unit = page["UserUnit"].number().value_or(1); unit >= kSmallestUnit)
      entries.unit = std::min(unit, kLargestUnit);
    if (!layers_.exist()) return entries;
    entries.has_hidden_forms = layers_.hide_a_form(inherited(page, "Resources"));
    for (const auto& [index, annotation] : std::views::enumerate(page["Annots"].items()))
      if (layers_.hide(annotation)) entries.hidden_annotations.push_back(index);
    return entries;
  }

  GlyphNames glyph_names(int number, std::string_view base_font) {
    GlyphNames names;
    std::unordered_set<const void*> seen;
    for (std::vector waiting{inherited(page_at(number), "Resources")}; !waiting.empty();) {
      const Object resources = waiting.back();
      waiting.pop_back();
      if (!seen.insert(resources.identity()).second) continue;
      for (const Object& font : resources["Font"].items())
        if (without_subset_prefix(font["BaseFont"].name()) == without_subset_prefix(base_font))
          add_glyph_names(font, names);
      for (const Object& form : resources["XObject"].items()) waiting.push_back(form["Resources"]);
    }
    return names;
  }

 private:
  Object page_at(int number) {
    Object page(pages_.at(number - 1), objects_);
    for (int depth = 0; depth < limits::kNesting && page["Kids"]; ++depth) page = first_of(page["Kids"]);
    return page;
  }

  void add_pages(const Object& node, int depth, std::unordered_set<const void*>& seen) {
    if (depth > limits::kNesting || !seen.insert(node.identity()).second) return;
    const std::vector<std::string_view> kids = node["Kids"].members();
    // With as many kids as pages, each leads to one page, and need not be loaded yet.
    if (node["Count"].integer() == kids.size()) return pages_.append_range(kids);
    for (const std::string_view kid : kids) {
      if (const Object child(kid, objects_); child["Kids"]) {
        add_pages(child, depth + 1, seen);
      } else {
        pages_.push_back(kid);
      }
    }
  }

  Objects objects_;
  Layers layers_{objects_.catalog()};
  bool is_portfolio_ = static_cast<bool>(objects_.catalog()["Collection"]);
  std::vector<std::string_view> pages_;
};

Catalog::Catalog(pdfium::Document* document, std::string_view file)
    : document_(document), file_(FPDF_DocumentHasValidCrossReferenceTable(document) ? file : "") {}

Catalog::~Catalog() = default;

template <class Result>
Result Catalog::read(const auto& question) {
  for (;;) {
    try {
      if (!reader_) reader_ = std::make_unique<Reader>(file_, FPDF_GetPageCount(document_));
      return question(*reader_);
    } catch (const Error&) {
      reader_.reset();
      if (std::exchange(is_copied_, true)) {
        file_ = {};
        return {};  // Nearly every page has no such entry.
      }
      file_ = copy_ = plain_copy(document_);
    }
  }
}

PageEntries Catalog::entries_of(int page) {
  return read<PageEntries>([&](Reader& reader) { return reader.entries_of(page); });
}

GlyphNames Catalog::glyph_names(int page, std::string_view font) {
  return read<GlyphNames>([&](Reader& reader) { return reader.glyph_names(page, font); });
}

}  // namespace bifolio::pdf
