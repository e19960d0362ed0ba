#include "engine/readings.h"
#include "layout/layout.h"

namespace bifolio::engine {

Document read_image(Job& job) {
  if (job.options.ocr == OcrMode::off)
    fail(ErrorCode::unsupported, "an image can be read only by OCR, which is off; set ocr to auto");
  Document document = job.context.vision.ask(SummarizeImage{}, *job.source.file, job.control);
  for (const int number : page_numbers(job.options.pages, document.page_count))
    document.pages.push_back({.number = number});
  job.expect_pages(document.pages.size());

  std::vector<Page*> pages;
  pages.reserve(document.pages.size());
  for (Page& page : document.pages) pages.push_back(&page);
  job.recognize_each(pages, [&](const Page& page) {
    const LayOut request{job.context.vision.ask(Recognize{{page.number}, job.options.recognition},
                                                *job.source.file, job.control),
                         layout::Explain{job.options.explain}};
    return job.context.readers.ask(request, {}, job.control.stop);
  });
  layout::assemble(document);
  return document;
}

}  // namespace bifolio::engine
