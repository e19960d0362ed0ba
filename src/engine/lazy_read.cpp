// A PDF's text layer is read first, which is quick and is kept in the cache. Most replies come from that
// alone. One that touches a scanned page is read again, through a window of pages that grows until it is
// full.
#include "engine/lazy_read.h"

#include <algorithm>

#include "engine/page_window.h"
#include "model/error.h"

namespace bifolio::engine {
namespace {

using Extent = Demand::Extent;

constexpr double kFullEnough = 0.8;     // Of a reply; the rest is not worth another round of OCR.
constexpr double kDensePage = 2'000;    // Tokens; the guess for a scan until some have been read.
constexpr std::size_t kFirstScans = 4;  // After these a round at most doubles them, however empty they were.

// A few pictures on a page of text hide no headings. A page that awaits OCR though nothing on it is unread
// has a poor OCR layer, whose blocks will all be replaced.
bool may_hide_headings(const Page& page) {
  return needs_reading_again(page) &&
         (is_complete(page) || std::ranges::all_of(page.blocks, &Text::empty, &Block::text));
}

// What is open-ended is known only from its start. Otherwise the window reaches back by one page, which the
// last reply read, for the header of a table that goes on.
std::vector<int> pages_in_reach(const Demand& demand, int page_count) {
  if (demand.extent == Extent::open_ended)
    return page_numbers({{.first = demand.pages[0].first}}, page_count);
  std::vector<int> pages = page_numbers(demand.pages, page_count);
  std::erase_if(pages, [&](int number) { return number + 1 < demand.first_page; });
  return pages;
}

class LazyRead {
 public:
  LazyRead(Engine& engine, const input::Source& source, const ReadOptions& options, const Control& control,
           Consumer& consumer)
      : engine_(engine), source_(source), options_(options), control_(control), consumer_(consumer) {}

  void run() {
    if (options_.ocr == OcrMode::off || source_.is_office())
      return offer(*read(options_.pages, options_.ocr));
    if (source_.kind == input::Kind::pdf) text_layer_ = read(options_.pages, OcrMode::off);
    if (text_layer_ && options_.ocr == OcrMode::automatic && try_text_layer()) return;
    const Demand demand = consumer_.demand();
    if (demand.extent == Extent::anywhere || demand.extent == Extent::headings)
      return offer(*read({}, options_.ocr));
    offer_through_window(demand);
  }

 private:
  std::shared_ptr<const Document> read(PageSet pages, OcrMode ocr) const {
    ReadOptions options = options_;
    options.pages = std::move(pages);
    options.ocr = ocr;
    return engine_.read(source_, options, control_);
  }

  void offer(const Document& document) { consumer_.fill(document, document, 0); }

  // Whether the reply that it gives is one that OCR would not change.
  bool try_text_layer() {
    const Document& document = *text_layer_;
    const bool for_headings = consumer_.demand().extent == Extent::headings;
    if (std::ranges::none_of(document.pages, for_headings ? may_hide_headings : needs_reading_again)) {
      offer(document);
      return true;
    }
    if (for_headings) return false;
    try {
      const int last_page = consumer_.fill(document, document, 0).last_page;
      const int first_page = consumer_.demand().first_page;
      return std::ranges::none_of(document.pages, [&](const Page& page) {
        return page.number >= first_page && page.number <= std::max(first_page, last_page) &&
               needs_reading_again(page);
      });
    } catch (const Error&) {
      return false;  // What was asked for may be on a scanned page. If not, the error comes again.
    }
  }

  void offer_through_window(const Demand& demand) {
    // An image's page count comes with the first page, which is needed anyway.
    const auto overview =
        text_layer_ ? text_layer_ : read({{demand.first_page, demand.first_page}}, options_.ocr);
    PageWindow window(pages_in_reach(demand, overview->page_count),
                      options_.ocr == OcrMode::force ? nullptr : text_layer_.get());
    if (window.next_page() == 0) return offer(*overview);  // The consumer says that there is no such page.
    while (window.next_page() > 0 && window.next_page() < demand.first_page) window.grow(0, 0, 1);
    const std::size_t passed = window.size();
    const double enough = kFullEnough * demand.tokens;

    ReplyFill fill;
    do {
      const double per_scan = window.size() > passed ? fill.tokens / (window.size() - passed) : kDensePage;
      const std::size_t most_scans = demand.extent == Extent::open_ended
                                         ? 1 + window.scans() / 2
                                         : std::max(kFirstScans, window.scans());
      window.grow(enough - fill.tokens, per_scan, most_scans);
      fill = consumer_.fill(*read(window.pages(), options_.ocr), *overview, window.next_page());
    } while (!fill.is_final && fill.tokens < enough && window.next_page() > 0 && !control_.is_late());
  }

  Engine& engine_;
  const input::Source& source_;
  const ReadOptions& options_;
  const Control& control_;
  Consumer& consumer_;
  std::shared_ptr<const Document> text_layer_;
};

}  // namespace

void read_lazily(Engine& engine, const input::Source& source, const ReadOptions& options,
                 const Control& control, Consumer& consumer) {
  LazyRead(engine, source, options, control, consumer).run();
}

}  // namespace bifolio::engine
