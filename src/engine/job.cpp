#include "engine/job.h"

#include <algorithm>

#include "engine/parallel.h"

namespace bifolio::engine {
namespace {

// What a page lacks before OCR, such as an attachment, another try would lack too. So that spoils no result.
std::size_t gaps_in(const Page& page) {
  return std::ranges::count_if(page.notices, [](const Notice& notice) {
    return notice.kind == Notice::Kind::unread || notice.kind == Notice::Kind::failed;
  });
}

}  // namespace

Job::Job(EngineContext& context, const input::Source& source, const ReadOptions& options,
         const Control& control, CacheKey key, const Watch& watch)
    : context(context),
      source(source),
      options(options),
      control(control),
      key_(std::move(key)),
      watch_(watch) {
  ++context.running_jobs;
}

void Job::expect_pages(std::size_t count) { total_ = count; }

void Job::page_done() {
  const std::scoped_lock lock(mutex_);  // Keeps the reports in order.
  const int done = ++done_;
  if (control.progress) control.progress({double(done), double(total_), "pages"});
}

bool Job::out_of_time() const { return done_ > 0 && control.is_late(); }

void Job::recognize_each(const std::vector<Page*>& pages, const std::function<Page(const Page&)>& read) {
  concerns_ocr |= !pages.empty();
  in_parallel(pages.size(), context.vision.lanes(), [&](std::size_t i) {
    if (!recognize(*pages[i], i == 0, read)) return note_pending(*pages[i]);
    page_done();
  });
}

// False when the deadline came first, which it can while the page waits for its turn. The first page
// waits however long it takes, so that no result is empty.
bool Job::recognize(Page& page, bool is_first, const std::function<Page(const Page&)>& read) {
  const CacheKey key = key_.with(fmt::format("page {}", page.number));
  const auto recall = [&] {
    const auto cached = context.cache.find(key);
    if (cached) page = cached->pages.at(0);
    return cached != nullptr;
  };
  if (recall()) return true;
  if (!is_first && control.is_late()) return false;
  if (control.before_slow_work) control.before_slow_work();

  const FairSemaphore::Options waiting{.until = is_first ? std::nullopt : control.deadline};
  const auto same_page =
      context.cache.enabled() ? context.pages_in_flight[key.text] : std::make_shared<FairSemaphore>(1);
  const FairSemaphore::Permit only_reader(*same_page, control.stop, waiting);
  if (!only_reader) return false;
  if (recall()) return true;
  const FairSemaphore::Permit turn(context.slow_pages, control.stop, waiting);
  if (!turn || (!is_first && control.is_late())) return false;
  try {
    const std::size_t lasting_gaps = gaps_in(page);
    page = read(page);
    watch_.check();
    if (gaps_in(page) > lasting_gaps)
      clean_ = false;
    else
      context.cache.keep(key, std::make_shared<Document>(Document{.pages = {page}}));
  } catch (const Error& error) {
    note_failure(page, error);
  }
  return true;
}

void Job::note_failure(Page& page, const Error& error) {
  if (error.code() == ErrorCode::cancelled) throw Error(error);
  watch_.check();
  if (std::ranges::any_of(page.blocks, [](const Block& block) { return block.kind != BlockKind::figure; }))
    note(page, {Notice::Kind::unread, fmt::format("Some text needs OCR, which failed: {}", error.what())});
  else
    note(page, {Notice::Kind::failed, fmt::format("The page could not be read: {}", error.what())});
  const std::scoped_lock lock(mutex_);
  if (!first_failure_) first_failure_ = error;
}

void Job::note_pending(Page& page) {
  note(page, {Notice::Kind::pending, "Time ran out before this page was read. Ask for it again."});
}

void Job::note(Page& page, Notice notice) {
  page.notices.push_back(std::move(notice));
  clean_ = false;
}

}  // namespace bifolio::engine
