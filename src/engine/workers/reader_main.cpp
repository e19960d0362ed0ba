// The reader process: parses PDFs and Office files and lays out pages, one request at a time.

#include <algorithm>
#include <cmath>
#include <list>

#include "engine/messages.h"
#include "engine/process.h"
#include "engine/workers/confine.h"
#include "engine/workers/mapping.h"
#include "layout/layout.h"
#include "office/format.h"
#include "office/office.h"
#include "pdf/file.h"
#include "pdf/ocr_layer.h"

namespace bifolio::engine {
namespace {

constexpr std::size_t kOpenPdfs = 3;  // Long files take turns, and each turn would parse their fonts again.
constexpr float kMostRenderedPixels = 40e6;

struct OpenPdf {
  OpenPdf(const PdfHandle& handle, const input::File& source)
      : id(handle.id), mapping(source), file(mapping.bytes(), handle.password) {}

  std::uint64_t id;
  Mapping mapping;
  pdf::File file;
};

void whiten_outside(const Pixels& pixels, std::span<const Box> areas, const Transform& to_pixels) {
  std::vector<std::uint8_t> kept(pixels.bytes(), 255);
  for (const Box& area : areas) {
    const Box box = intersect(to_pixels(area), {0, 0, float(pixels.width), float(pixels.height)});
    if (box.empty()) continue;
    for (int y = int(box.top); y < int(box.bottom); ++y) {
      const std::size_t start = (std::size_t(y) * pixels.width + int(box.left)) * Pixels::kChannels;
      std::copy_n(pixels.data + start, int(box.width()) * Pixels::kChannels, &kept[start]);
    }
  }
  std::ranges::copy(kept, pixels.data);
}

Page lay_out_as_scan(pdf::File& file, const LayOutWithOcr& request) {
  PageContent content = file.undrawn_content(request.page);
  content.unread = {{Unread::Cause::scan, content.frame}};
  return layout::lay_out(content, request.recognized, request.explain);
}

class Worker {
 public:
  void serve() {
    for (;;) std::visit([this](const auto& request) { handle(request); }, channel_.receive<ReaderRequest>());
  }

 private:
  void handle(const ReadPages& request) {
    const input::File file = channel_.take_file();
    for (const int number : request.pages)
      channel_.send(attempt([&] {
        PageContent content = open(request.pdf, file).content(number);
        return TextPage{layout::lay_out(content, request.explain), std::move(content.unread)};
      }));
  }

  void handle(const auto& request) {
    channel_.send(attempt([&] { return answer(request); }));
  }

  Document answer(const SummarizePdf& request) { return open(request.pdf, channel_.take_file()).summary(); }

  Rendering answer(const RenderPage& request) {
    const input::File source = channel_.take_file();
    const input::File target = channel_.take_file();
    pdf::File& file = open(request.pdf, source);
    Box area = file.bounds(request.page);
    if (!request.areas.empty()) area = intersect(area, std::ranges::fold_left(request.areas, Box{}, unite));
    if (area.empty()) fail(ErrorCode::bad_argument, "that area is not on page {}", request.page);

    const float scale =
        std::min({request.pixels_per_point, request.long_side / std::max(area.width(), area.height()),
                  std::sqrt(kMostRenderedPixels / area.area())});
    const auto side = [&](float points) { return std::max(1, int(std::lround(points * scale))); };
    const Rendering rendering{area, side(area.width()), side(area.height())};
    Pixels pixels{nullptr, rendering.width, rendering.height};
    target.resize(pixels.bytes());
    const Mapping mapping(target, Mapping::writable);
    pixels.data = mapping.data();
    file.render(request.page, area, pixels);
    if (request.areas.size() > 1) whiten_outside(pixels, request.areas, rendering.to_page().inverse());
    return rendering;
  }

  Page answer(const LayOutWithOcr& request) {
    pdf::File& file = open(request.pdf, channel_.take_file());
    if (!request.keep_text_layer) return lay_out_as_scan(file, request);
    PageContent content = file.content(request.page);
    if (!std::ranges::contains(content.unread, Unread::Cause::poor_ocr_layer, &Unread::cause))
      return layout::lay_out(content, request.recognized, request.explain);
    if (pdf::can_replace(request.recognized.at(0), content)) return lay_out_as_scan(file, request);
    content.notices.push_back({Notice::Kind::doubtful,
                               "The text is from the file's own OCR, which seems poor, but a fresh reading "
                               "found less. View the page to check what matters."});
    return layout::lay_out(content, request.explain);
  }

  static Page answer(const LayOut& request) { return layout::lay_out(request.content, request.explain); }

  ReadOffice::Reply answer(const ReadOffice& request) {
    const Mapping file(channel_.take_file());
    const office::Format format = office::identify(file.bytes(), request.name);
    if (!format.ooxml && format.family != office::Family::text) return NeedsConversion{};
    return office::read(file.bytes(), request.name);
  }

  office::ParsedFile answer(const ConvertOffice& request) {
    return office::read(Mapping(channel_.take_file()).bytes(), request.name, request.confinement);
  }

  std::string answer(const PrintOffice& request) {
    return office::to_pdf(Mapping(channel_.take_file()).bytes(), request.name, request.confinement);
  }

  pdf::File& open(const PdfHandle& handle, const input::File& source) {
    if (const auto found = std::ranges::find(open_, handle.id, &OpenPdf::id); found != open_.end()) {
      open_.splice(open_.begin(), open_, found);
    } else {
      if (open_.size() == kOpenPdfs) open_.pop_back();
      open_.emplace_front(handle, source);
    }
    return open_.front().file;
  }

  Channel channel_{input::File(kChannelDescriptor)};
  std::list<OpenPdf> open_;  // The most recently used first.
};

}  // namespace
}  // namespace bifolio::engine

int main() {
  bifolio::engine::confine();
  bifolio::engine::cap_memory(bifolio::limits::kWorkerMemoryBytes);
  try {
    bifolio::engine::Worker().serve();
  } catch (const bifolio::Error&) {
    return 0;  // The parent has closed the channel.
  }
}
