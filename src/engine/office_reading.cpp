#include <algorithm>
#include <map>

#include "engine/parallel.h"
#include "engine/readings.h"
#include "layout/layout.h"

namespace bifolio::engine {
namespace {

// A picture's own layout says nothing about the document's, and its pixels are not the page's frame: what it
// holds is cited by the figure's box, and none of it is a heading or a running head.
void insert_after_figure(Page& page, int figure_number, std::vector<Block> found) {
  const auto figure = std::ranges::find(page.blocks, figure_number, &Block::number);
  if (figure == page.blocks.end()) return;
  std::erase_if(found, [](const Block& block) { return block.text.empty() && block.table.cells.empty(); });
  int number = std::ranges::max(page.blocks | std::views::transform(&Block::number));
  for (Block& block : found) {
    if (block.kind == BlockKind::heading) {
      block.kind = BlockKind::paragraph;
      block.level = 0;
    }
    block.number = ++number;
    block.box = figure->box;
    block.lines.clear();
    for (Cell& cell : block.table.cells) cell.box = figure->box;
  }
  page.blocks.insert_range(figure + 1, std::move(found) | std::views::as_rvalue);
}

void leave_out_cropped(PageContent& content, const Box& shown) {
  if (shown.contains(Box{0, 0, 1, 1})) return;
  const Box kept = Transform{.a = content.width, .d = content.height}(shown);
  const auto is_cropped = [&](const auto& item) {
    return !kept.contains(content.to_page(item.box).center());
  };
  std::erase_if(content.regions, is_cropped);
  if (std::erase_if(content.runs, is_cropped) > 0)
    content.notices.push_back({Notice::Kind::hidden, "Text that is cropped from a picture was left out."});
}

Page read_picture(Job& job, const office::EmbeddedPicture& picture) {
  LayOut request{job.context.vision.ask(Recognize{{1}, job.options.recognition},
                                        input::File::in_memory(picture.bytes), job.control)};
  leave_out_cropped(request.content, picture.shown);
  return job.context.readers.ask(request, {}, job.control.stop);
}

Page with_picture_text(Job& job, Page page, const std::vector<office::EmbeddedPicture>& pictures) {
  std::vector<Page> read(pictures.size());
  in_parallel(pictures.size(), job.context.vision.lanes(), [&](std::size_t i) {
    try {
      read[i] = read_picture(job, pictures[i]);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported && error.code() != ErrorCode::damaged) throw;
      read[i].notices.push_back(
          {Notice::Kind::unread, fmt::format("A picture was not read: {}", error.what())});
    }
  });
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    layout::strip_markers(read[i]);
    insert_after_figure(page, pictures[i].block, std::move(read[i].blocks));
    for (const Notice& notice : read[i].notices)
      if (!std::ranges::contains(page.notices, notice)) page.notices.push_back(notice);
  }
  return page;
}

office::ParsedFile read_or_convert(Job& job) {
  ReaderPool& readers = job.context.readers;
  ReadOffice::Reply reply = readers.ask(ReadOffice{job.source.name}, job.source_file(), job.control.stop);
  if (auto* parsed = std::get_if<office::ParsedFile>(&reply)) return std::move(*parsed);
  if (job.control.before_slow_work) job.control.before_slow_work();
  return readers.ask(ConvertOffice{job.source.name, job.context.confinement()}, job.source_file(),
                     job.control.stop);
}

}  // namespace

Document read_office(Job& job) {
  auto [document, pictures] = read_or_convert(job);
  if (job.options.explain)
    document.notices.push_back(
        {Notice::Kind::info, "The file states its own structure, so there are no layout rules to explain."});
  const std::vector<int> asked = page_numbers(job.options.pages, document.page_count);
  std::erase_if(document.pages,
                [&](const Page& page) { return !std::ranges::binary_search(asked, page.number); });

  std::map<int, std::vector<office::EmbeddedPicture>> pictures_on;
  for (office::EmbeddedPicture& picture : pictures) pictures_on[picture.page].push_back(std::move(picture));
  std::vector<Page*> illustrated;
  for (Page& page : document.pages) {
    if (!pictures_on.contains(page.number)) continue;
    job.concerns_ocr = true;
    page.awaits_ocr = job.options.ocr == OcrMode::off;
    if (page.awaits_ocr)
      page.notices.push_back({Notice::Kind::unread, "OCR is off, so any text in the pictures was not read."});
    else
      illustrated.push_back(&page);
  }
  job.expect_pages(illustrated.size());
  job.recognize_each(illustrated, [&](const Page& page) {
    return with_picture_text(job, page, pictures_on.at(page.number));
  });
  return std::move(document);
}

}  // namespace bifolio::engine
