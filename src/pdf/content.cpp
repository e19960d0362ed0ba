// A page is read in three steps. Its objects become a scene, which holds all but the characters. Its text
// is read against that scene. Last, what the page shows but does not say is marked for OCR.
#include "pdf/content.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pdf/annotations.h"
#include "pdf/check_boxes.h"
#include "pdf/drawn_letters.h"
#include "pdf/ocr_layer.h"
#include "pdf/pictures.h"
#include "pdf/stamps.h"
#include "pdf/tags.h"
#include "pdf/text.h"

namespace bifolio::pdf {
namespace {

Notice too_deep_notice() {
  return {Notice::Kind::unread, fmt::format("Content nested more than {} levels deep was not read or drawn. "
                                            "Print the page to a new PDF from another viewer.",
                                            kDeepestForm)};
}

std::vector<Notice> unread_file_notices(const LoadedPage& page, const Annotations& annotations,
                                        pdfium::Document* document) {
  std::vector<Notice> notices;
  if (page.entries().is_portfolio_cover)
    notices.push_back({Notice::Kind::unread,
                       "This is only the cover of a PDF portfolio, whose files were not read. Save them from "
                       "a PDF viewer, and read each."});
  if (FPDF_GetFormType(document) == pdfium::kFormTypeXfa)
    notices.push_back({Notice::Kind::unread,
                       "This page stands in for a dynamic XFA form, which was not read. Print the form to "
                       "PDF from Adobe Reader, and read that."});
  if (!annotations.attachments.empty())
    notices.push_back({Notice::Kind::unread,
                       fmt::format("What is attached to the page was not read: {}. Save it from a PDF viewer "
                                   "to read it.",
                                   fmt::join(annotations.attachments, ", "))});
  return notices;
}

PageContent undrawn_content(const LoadedPage& page, const Annotations& annotations, Shared& shared) {
  return {.number = page.number(),
          .width = page.bounds().width(),
          .height = page.bounds().height(),
          .label = fetch_text(pdfium::FPDF_GetPageLabel, shared.document, page.number() - 1),
          .frame = page.bounds(),
          .annotations = annotations.notes,
          .notices = unread_file_notices(page, annotations, shared.document)};
}

void add_unread_areas(const LoadedPage& page, const Scene& scene, Shared& shared, PageContent& content) {
  const UnreadPictures pictures = find_unread_pictures(page, scene, content.runs, shared.pictures);
  content.unread.append_range(pictures.areas);
  if (pictures.has_labels)
    content.notices.push_back(
        {Notice::Kind::info, "The labels in a picture were not read. View the page, or set ocr to force."});
  if (!transcribes_outlines(content.runs, scene))
    content.unread.append_range(find_drawn_letters(scene.outlines, !content.runs.empty()));
  const bool is_blank = scene.paints.empty() && scene.drawings.empty();
  if (content.runs.empty() && content.unread.empty() && !is_blank) content.unread = find_unread_art(page);
}

}  // namespace

PageContent read_undrawn_content(const LoadedPage& page, Shared& shared) {
  return undrawn_content(page, read_annotations(page, shared.document, shared.form), shared);
}

PageContent read_content(const LoadedPage& page, Shared& shared) {
  Annotations annotations = read_annotations(page, shared.document, shared.form);
  PageContent content = undrawn_content(page, annotations, shared);
  shared.typefaces.trim();
  Scene scene = read_scene(page, shared.typefaces);
  if (scene.has_forms_too_deep) content.notices.push_back(too_deep_notice());
  add_covers(scene, annotations.covers);
  add_text(page, scene, annotations, shared.catalog, content);
  const bool is_tagged = scene.has_content_ids && shared.reads_tags;
  for (const Image& image : scene.images)
    content.pictures.push_back({image.box, is_tagged ? image.marks.id : kNone});
  if (is_tagged) {
    read_tags(page, scene.marked_art, content);
  } else {
    for (Run& run : content.runs) run.tag = kNone;
  }

  if (!std::ranges::contains(content.unread, Unread::Cause::poor_ocr_layer, &Unread::cause))
    add_unread_areas(page, scene, shared, content);
  add_stamps(annotations.stamps, page, shared.document, content);
  annotations.fields.append_range(take_check_boxes(scene, content.runs, annotations.fields));
  add_fields(annotations.fields, content);
  content.links = std::move(annotations.links);
  content.annotations.append_range(annotations.text_boxes);
  content.rules.assign_range(scene.rules | std::views::transform(&Rule::box));
  content.fills = std::move(scene.fills);
  content.drawings = std::move(scene.drawings);
  return content;
}

}  // namespace bifolio::pdf
