// PDFium gives the characters of a page's content alone. So the stamps are flattened into the content of a
// copy of their page, which is then read as any other.
#include "pdf/stamps.h"

#include <algorithm>

#include "pdf/text.h"

namespace bifolio::pdf {
namespace {

constexpr float kLeastWordLength = 30;  // Points. A smaller stamp is a tick or a cross.

OwnedDocument flattened_copy(std::span<const Stamp> stamps, const LoadedPage& page,
                             pdfium::Document* document) {
  OwnedDocument copy(pdfium::FPDF_CreateNewDocument());
  const int index = page.number() - 1;
  if (!FPDF_ImportPagesByIndex(copy.get(), document, &index, 1, 0)) return {};
  const OwnedPage copied(FPDF_LoadPage(copy.get(), 0));
  for (int i = FPDFPage_GetAnnotCount(copied.get()) - 1; i >= 0; --i)
    if (!std::ranges::binary_search(stamps, i, {}, &Stamp::index)) FPDFPage_RemoveAnnot(copied.get(), i);
  if (FPDFPage_Flatten(copied.get(), pdfium::kFlattenAsShown) != pdfium::kFlattened) return {};
  return copy;
}

std::vector<Run> runs_of(std::span<const Stamp> stamps, const LoadedPage& page, pdfium::Document* document) {
  const OwnedDocument copy = flattened_copy(stamps, page, document);
  if (!copy) return {};
  const LoadedPage flat(copy.get(), 1, {.unit = page.entries().unit});
  for (int own = FPDFPage_CountObjects(page.handle()); own > 0; --own)
    if (pdfium::Object* object = FPDFPage_GetObject(flat.handle(), 0);
        FPDFPage_RemoveObject(flat.handle(), object))
      FPDFPageObj_Destroy(object);
  Typefaces typefaces(copy.get());
  Scene scene = read_scene(flat, typefaces);
  PageContent content;
  Catalog catalog(copy.get(), {});
  add_text(flat, scene, {}, catalog, content);
  return content.unread.empty() ? std::move(content.runs) : std::vector<Run>();
}

std::string text_of(std::vector<Run> runs) {
  std::string text;
  const auto share_line = [](const Run& a, const Run& b) {
    return std::abs(a.baseline - b.baseline) < a.size / 2;
  };
  const auto reads_leftward = [](const Run& run) { return is_right_to_left(first_code_point(run.text)); };
  for (const std::span<Run> line : runs | std::views::chunk_by(share_line)) {
    const bool leftward = 2 * std::ranges::count_if(line, reads_leftward) > std::ssize(line);
    std::string words;
    for (const Run& run : line) {
      const std::string space = run.space_before && !words.empty() ? " " : "";
      words.insert(leftward ? 0 : words.size(), leftward ? run.text + space : space + run.text);
    }
    text += (text.empty() ? "" : " ") + words;
  }
  return text;
}

void mark_for_ocr(const Box& stamp, PageContent& content) {
  const auto holds_it = [&](const Unread& area) { return area.box.contains(stamp); };
  if (std::max(stamp.width(), stamp.height()) >= kLeastWordLength &&
      std::ranges::none_of(content.unread, holds_it))
    content.unread.push_back({Unread::Cause::picture, stamp});
}

}  // namespace

void add_stamps(std::span<const Stamp> stamps, const LoadedPage& page, pdfium::Document* document,
                PageContent& content) {
  if (stamps.empty()) return;
  std::vector<std::vector<Run>> shown(stamps.size());
  for (Run& run : runs_of(stamps, page, document)) {
    const auto share = [&](const Stamp& stamp) { return share_inside(run.box, stamp.comment.box); };
    shown[std::ranges::max_element(stamps, {}, share) - stamps.begin()].push_back(std::move(run));
  }
  for (std::size_t i = 0; i < stamps.size(); ++i) {
    Annotation comment = stamps[i].comment;
    const std::string words = text_of(std::move(shown[i]));
    if (words.empty()) mark_for_ocr(comment.box, content);
    if (!lower_case(comment.text).contains(lower_case(words)))
      comment.text = comment.text.empty() ? words : words + '\n' + comment.text;
    if (!comment.text.empty()) content.annotations.push_back(std::move(comment));
  }
}

}  // namespace bifolio::pdf
