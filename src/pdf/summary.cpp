#include "pdf/summary.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "model/limits.h"

namespace bifolio::pdf {
namespace {

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// `seen` guards against outlines that loop.
void add_bookmarks(pdfium::Document* document, pdfium::Bookmark* parent, int level,
                   std::unordered_set<pdfium::Bookmark*>& seen, Document& summary) {
  for (pdfium::Bookmark* item = FPDFBookmark_GetFirstChild(document, parent);
       item && seen.insert(item).second; item = FPDFBookmark_GetNextSibling(document, item)) {
    if (level > limits::kNesting) {
      const Notice notice{Notice::Kind::info,
                          fmt::format("Bookmarks more than {} levels deep were left out.", limits::kNesting)};
      if (!std::ranges::contains(summary.notices, notice)) summary.notices.push_back(notice);
      return;
    }
    const int index = FPDFDest_GetDestPageIndex(document, FPDFBookmark_GetDest(document, item));
    const bool is_here = index >= 0 && index < FPDF_GetPageCount(document);
    if (std::string title = fetch_text(pdfium::FPDFBookmark_GetTitle, item); !title.empty())
      summary.bookmarks.push_back({on_one_line(std::move(title)), level, is_here ? index + 1 : 0});
    add_bookmarks(document, item, level + 1, seen, summary);
  }
}

}  // namespace

Document read_summary(pdfium::Document* document) {
  Document summary{.format = "pdf",
                   .title = on_one_line(fetch_text(pdfium::FPDF_GetMetaText, document, "Title")),
                   .page_count = FPDF_GetPageCount(document)};
  std::unordered_set<pdfium::Bookmark*> seen;
  add_bookmarks(document, nullptr, 1, seen, summary);
  if (const int count = FPDFDoc_GetAttachmentCount(document); count > 0)
    summary.notices.push_back(
        {Notice::Kind::info, fmt::format("The PDF has {} attached {} not read.", count,
                                         count == 1 ? "file, which was" : "files, which were")});
  return summary;
}

}  // namespace bifolio::pdf
