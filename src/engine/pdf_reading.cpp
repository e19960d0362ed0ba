// A PDF is read in two passes. The first takes the text layer of the pages that were asked for, and of those
// that the document pass consults. The second runs OCR on the areas that the first left unread, and only on
// pages that were asked for.

#include <algorithm>
#include <limits>
#include <map>

#include "engine/parallel.h"
#include "engine/readings.h"
#include "layout/layout.h"
#include "model/placement.h"

namespace bifolio::engine {
namespace {

// Every worker that joins in parses the fonts again, so a share of a file is at least a few pages. It is at
// most so many that other callers soon get their turn.
constexpr std::size_t kFewestPages = 3, kMostPages = 48;

// In pixels per point. Type is sharp enough for OCR at 200 dpi, and a scan gains nothing above 300.
constexpr float kVectorScale = 200 / 72.f, kCoarsestScale = 120 / 72.f, kFinestScale = 300 / 72.f;
constexpr float kGlyphMargin = 2;  // In points: glyphs overhang their boxes.

std::vector<int> pages_to_parse(const std::vector<int>& asked, int page_count) {
  PageSet set;
  for (const int number : asked)
    set.push_back({number - layout::kNeighbourPages, number + layout::kNeighbourPages});
  for (const int number : layout::sample_pages(page_count)) set.push_back({number, number});
  return asked.empty() ? asked : page_numbers(set, page_count);
}

// Each picture is read by itself, since it has its own resolution and may lie its own way up.
std::vector<RenderPage> renderings_for(const std::vector<Unread>& unread, const RenderPage& whole) {
  std::vector<RenderPage> renderings;
  RenderPage rest = whole;
  rest.pixels_per_point = 0;
  for (const Unread& area : unread) {
    const bool pixels = area.pixels_per_point > 0;
    const float scale =
        pixels ? std::clamp(area.pixels_per_point, kCoarsestScale, kFinestScale) : kVectorScale;
    RenderPage& rendering = area.cause == Unread::Cause::picture ? renderings.emplace_back(whole) : rest;
    rendering.areas.push_back(pixels ? area.box : area.box.grown(kGlyphMargin, kGlyphMargin));
    rendering.pixels_per_point = &rendering == &rest ? std::max(scale, rest.pixels_per_point) : scale;
  }
  if (!rest.areas.empty()) renderings.insert(renderings.begin(), std::move(rest));
  return renderings;
}

bool has_poor_ocr_layer(const std::vector<Unread>& unread) {
  return std::ranges::contains(unread, Unread::Cause::poor_ocr_layer, &Unread::cause);
}

Notice unread_notice(const std::vector<Unread>& unread) {
  if (has_poor_ocr_layer(unread))
    return {
        Notice::Kind::doubtful,
        "The text is from the file's own OCR, which seems poor. Set ocr to auto to read the page afresh."};
  constexpr std::array kCauses{"The page is a scan", "A picture seems to hold text",
                               "A font's text is garbled", "Some letters are drawn as shapes"};
  return {Notice::Kind::unread, fmt::format("{}, and OCR is off. Set ocr to auto to read it.",
                                            kCauses.at(std::to_underlying(unread.front().cause)))};
}

class PdfRead {
 public:
  explicit PdfRead(Job& job) : job_(job), context_(job.context), pdf_(new_pdf_handle(job.options.password)) {}

  Document run() {
    Document document = context_.readers.ask(SummarizePdf{pdf_}, job_.source_file(), job_.control.stop);
    asked_ = page_numbers(job_.options.pages, document.page_count);
    job_.expect_pages(asked_.size());
    for (const int number : pages_to_parse(asked_, document.page_count))
      pages_.push_back({{.number = number}});

    const int lanes = std::clamp<int>(pages_.size() / kFewestPages, 1, context_.settings.jobs);
    in_parallel(lanes, lanes, [this](std::size_t) {
      for (auto share = next_share(); !share.empty(); share = next_share()) parse(share);
    });
    read_unread_areas();

    for (TextPage& parsed : pages_) document.pages.push_back(std::move(parsed.page));
    layout::assemble(document);
    std::erase_if(document.pages, [this](const Page& page) { return !is_asked(page); });
    return document;
  }

 private:
  bool is_asked(const Page& page) const { return std::ranges::binary_search(asked_, page.number); }

  bool needs_ocr(const TextPage& parsed) const {
    return job_.options.ocr == OcrMode::force ||
           (job_.options.ocr == OcrMode::automatic && !parsed.unread.empty());
  }

  // While other files keep the workers busy, a file stays whole. Alone, it is shared out in shrinking parts,
  // so that all workers finish together.
  std::span<TextPage> next_share() {
    const std::scoped_lock lock(mutex_);
    const std::size_t left = pages_.size() - shared_out_;
    const int jobs = context_.settings.jobs;
    const bool busy = jobs == 1 || context_.running_jobs > jobs;
    const std::size_t size =
        std::min(left, std::clamp(busy ? left : left / (2 * jobs), kFewestPages, kMostPages));
    return std::span(pages_).subspan(std::exchange(shared_out_, shared_out_ + size), size);
  }

  void parse(std::span<TextPage> share) {
    const auto finish_page = [&](Outcome<TextPage> outcome) {
      TextPage& parsed = share.front();
      share = share.subspan(1);
      if (const auto* failure = std::get_if<Failure>(&outcome))
        job_.note_failure(parsed.page, {failure->code, failure->message});
      else
        parsed = std::get<TextPage>(std::move(outcome));
      if (is_asked(parsed.page) && !needs_ocr(parsed)) job_.page_done();
    };
    const auto receive = [&](Channel& channel) {
      finish_page(channel.receive<Outcome<TextPage>>());
      return share.empty() || !job_.out_of_time();
    };
    while (!share.empty() && !job_.out_of_time()) {
      ReadPages request{pdf_, {}, layout::Explain{job_.options.explain}};
      for (const TextPage& parsed : share) request.pages.push_back(parsed.page.number);
      try {
        context_.readers.converse(request, job_.source_file(), share.size(), job_.control.stop, receive);
      } catch (const Error& error) {
        if (error.code() != ErrorCode::crashed && error.code() != ErrorCode::timeout) throw;
        finish_page(Failure{error.code(), error.what()});  // Another worker takes the pages after it.
      }
    }
    for (TextPage& parsed : share) job_.note_pending(parsed.page);
  }

  void read_unread_areas() {
    std::vector<Page*> waiting;
    std::map<int, std::vector<Unread>> unread;
    for (TextPage& parsed : pages_) {
      if (has_notice(parsed.page, Notice::Kind::failed) || has_notice(parsed.page, Notice::Kind::pending))
        continue;
      if (job_.options.ocr == OcrMode::force) {
        parsed.page.blocks.clear();
        parsed.page.notices.clear();
      }
      if (!is_asked(parsed.page)) {
        // A layer that would be replaced must not bear on how the other pages are labelled.
        if (needs_ocr(parsed) && has_poor_ocr_layer(parsed.unread)) parsed.page.blocks.clear();
        continue;
      }
      job_.concerns_ocr |= !parsed.unread.empty();
      if (needs_ocr(parsed)) {
        waiting.push_back(&parsed.page);
        unread[parsed.page.number] = std::move(parsed.unread);
      } else if (!parsed.unread.empty()) {
        parsed.page.notices.push_back(unread_notice(parsed.unread));
        parsed.page.awaits_ocr = true;
      }
    }
    job_.recognize_each(waiting,
                        [&](const Page& page) { return recognize(page.number, unread.at(page.number)); });
  }

  Page recognize(int number, const std::vector<Unread>& unread) {
    const bool forced = job_.options.ocr == OcrMode::force;
    const RenderPage whole{pdf_, number, {}, kVectorScale, std::numeric_limits<int>::max()};
    const std::stop_token& stop = job_.control.stop;

    LayOutWithOcr request{pdf_, number, {}, !forced, layout::Explain{job_.options.explain}};
    for (const RenderPage& wanted : forced ? std::vector{whole} : renderings_for(unread, whole)) {
      const input::File pixels = input::File::in_memory();
      const Rendering drawn =
          context_.readers.ask(wanted, {job_.source.file->descriptor(), pixels.descriptor()}, stop);
      PageContent content = context_.vision.ask(
          Recognize{{number, drawn.width, drawn.height}, job_.options.recognition}, pixels, job_.control);
      move_onto_page(content, drawn.to_page());
      request.recognized.push_back(std::move(content));
    }
    return context_.readers.ask(request, job_.source_file(), stop);
  }

  Job& job_;
  EngineContext& context_;
  PdfHandle pdf_;
  std::vector<int> asked_;
  std::vector<TextPage> pages_;
  std::mutex mutex_;
  std::size_t shared_out_ = 0;
};

}  // namespace

PdfHandle new_pdf_handle(const std::string& password) {
  static std::atomic<std::uint64_t> last_id = 0;
  return {++last_id, password};
}

Document read_pdf(Job& job) { return PdfRead(job).run(); }

}  // namespace bifolio::engine
