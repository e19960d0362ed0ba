#include "pdf/tags.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "model/limits.h"

namespace bifolio::pdf {
namespace {

constexpr float kWidestSpan = 1000;
constexpr int kLongDocument = 500;     // Pages.
constexpr int kMostChildren = 30'000;  // They cost each page about as much as reading it does.

class TagReader {
 public:
  explicit TagReader(std::vector<Tag>& tags) : tags_(tags) {}

  // PDFium loads only the elements that lead to content on this page, and gives null for their siblings.
  void add(pdfium::Element* element, int parent, int depth) {
    if (depth > limits::kNesting || !seen_.insert(element).second) return;
    const int index = tags_.size();
    tags_.push_back(describe(element, parent));
    const bool is_row = tags_[index].role == "TR";
    int holder = index;  // Of content, which after a child element needs one of its own to keep its place.
    bool has_content = false;
    const int count = FPDF_StructElement_CountChildren(element);
    for (int i = 0; i < count; ++i) {
      if (pdfium::Element* child = FPDF_StructElement_GetChildAtIndex(element, i)) {
        add(child, index, depth + 1);
        holder = kNone;
        has_content = true;
      } else if (const int id = FPDF_StructElement_GetChildMarkedContentID(element, i); id >= 0) {
        if (holder == kNone) {
          holder = tags_.size();
          tags_.push_back({.role = "Span", .parent = index});
        }
        owners_.emplace(id, holder);
        has_content = true;
      } else if (is_row) {
        tags_.push_back({.role = "TD", .parent = index});  // An empty cell still takes its column.
      } else if (!has_content) {
        tags_[index].started_earlier = true;
      }
    }
  }

  int owner_of(int id) const {
    const auto found = owners_.find(id);
    return found == owners_.end() ? kNone : found->second;
  }

 private:
  static Tag describe(pdfium::Element* element, int parent) {
    Tag tag{.role = fetch_text(pdfium::FPDF_StructElement_GetType, element),
            .parent = parent,
            .alternative_text = fetch_text(pdfium::FPDF_StructElement_GetAltText, element),
            .actual_text = fetch_text(pdfium::FPDF_StructElement_GetActualText, element)};
    // Files that older readers must open map the standard Title to a paragraph.
    if (tag.role == "P" && fetch<char16_t>(pdfium::FPDF_StructElement_GetRawType, element) == u"Title")
      tag.role = "Title";
    if (tag.role != "TD" && tag.role != "TH") return tag;
    const int count = FPDF_StructElement_GetAttributeCount(element);
    for (int i = 0; i < count; ++i) {
      pdfium::Attribute* attributes = FPDF_StructElement_GetAttributeAtIndex(element, i);
      read_span(attributes, "RowSpan", tag.row_span);
      read_span(attributes, "ColSpan", tag.column_span);
    }
    return tag;
  }

  static void read_span(pdfium::Attribute* attributes, const char* name, int& span) {
    float value = 0;
    if (FPDF_StructElement_Attr_GetNumberValue(FPDF_StructElement_Attr_GetValue(attributes, name), &value) &&
        value >= 1)
      span = static_cast<int>(std::min(value, kWidestSpan));
  }

  std::vector<Tag>& tags_;
  std::unordered_map<int, int> owners_;
  std::unordered_set<pdfium::Element*> seen_;
};

// An element's /ActualText stands for its glyphs, as for a drop cap or a symbol. Only a word on one line is
// replaced: longer texts are often stale, and would lose their places on the page.
void apply_actual_text(PageContent& content) {
  std::vector<Run>& runs = content.runs;
  std::vector<int> counts(content.tags.size());
  for (const Run& run : runs)
    if (run.tag != kNone) ++counts[run.tag];
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Run& run = runs[i];
    if (run.tag == kNone || run.text.empty()) continue;
    const std::string& actual = content.tags[run.tag].actual_text;
    const std::size_t count = counts[run.tag];
    if (actual.empty() || actual.find_first_of(" \n") != std::string::npos || i + count > runs.size())
      continue;
    const std::span<Run> rest = std::span(runs).subspan(i + 1, count - 1);
    const auto is_same_word = [&](const Run& other) { return other.tag == run.tag && !other.space_before; };
    if (!std::ranges::all_of(rest, is_same_word) || actual == "\u00AD") continue;
    run.text = actual;
    for (Run& other : rest) {
      run.box = unite(run.box, other.box);
      other.text.clear();
    }
  }
  std::erase_if(runs, [](const Run& run) { return run.text.empty(); });
}

bool is_too_wide(pdfium::Element* element, int depth) {
  constexpr int kUpperLevels = 3;
  const int count = FPDF_StructElement_CountChildren(element);
  if (count > kMostChildren) return true;
  for (int i = 0; i < count && depth < kUpperLevels; ++i)
    if (is_too_wide(FPDF_StructElement_GetChildAtIndex(element, i), depth + 1)) return true;
  return false;
}

}  // namespace

bool are_tags_affordable(pdfium::Document* document) {
  const int pages = FPDF_GetPageCount(document);
  if (pages < kLongDocument) return true;
  const OwnedPage middle(FPDF_LoadPage(document, pages / 2));
  const OwnedTree tree(FPDF_StructTree_GetForPage(middle.get()));
  const int count = FPDF_StructTree_CountChildren(tree.get());
  for (int i = 0; i < count; ++i)
    if (is_too_wide(FPDF_StructTree_GetChildAtIndex(tree.get(), i), 1)) return false;
  return count <= kMostChildren;
}

void read_tags(const LoadedPage& page, std::span<const Picture> marked_art, PageContent& content) {
  TagReader reader(content.tags);
  if (const OwnedTree tree{FPDF_StructTree_GetForPage(page.handle())}) {
    const int count = FPDF_StructTree_CountChildren(tree.get());
    for (int i = 0; i < count; ++i)
      if (pdfium::Element* root = FPDF_StructTree_GetChildAtIndex(tree.get(), i)) reader.add(root, kNone, 0);
  }
  for (Run& run : content.runs) run.tag = reader.owner_of(run.tag);
  for (Picture& picture : content.pictures) picture.tag = reader.owner_of(picture.tag);
  for (const Picture& art : marked_art)
    if (const int tag = reader.owner_of(art.tag); tag != kNone && content.tags[tag].role == "Figure")
      content.pictures.push_back({art.box, tag});
  apply_actual_text(content);
}

}  // namespace bifolio::pdf
