#include "engine/job.h"

#include "engine/parallel.h"

namespace bifolio::engine {

Job::Job(Workshop& shop, const input::Source& source, const ReadOptions& options, Control control,
         CacheKey key)
    : workshop(shop), source(source), options(options), control_(std::move(control)), key_(std::move(key)) {
  ++workshop.running_jobs;
  if (control_.progress)
    control_.progress = [this, report = std::move(control_.progress)](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      report(progress);
    };
}

void Job::expect_pages(std::size_t count) { total_ = count; }

void Job::page_done() {
  const int done = ++done_;
  if (control_.progress) control_.progress({double(done), double(total_), "pages"});
}

bool Job::out_of_time() const {
  return done_ > 0 && control_.deadline && std::chrono::steady_clock::now() > *control_.deadline;
}

void Job::recognize_each(const std::vector<Page*>& pages, const std::function<Page(const Page&)>& read) {
  concerns_ocr |= !pages.empty();
  in_parallel(pages.size(), workshop.vision.lanes(), [&](std::size_t i) {
    // The first always runs, so that asking again always gains a page.
    if (!recognize(*pages[i], i == 0, read)) return note_pending(*pages[i]);
    if (!is_complete(*pages[i])) clean_ = false;
    page_done();
  });
}

// False when the deadline came first, which it can while the page waits for its turn.
bool Job::recognize(Page& page, bool urgent, const std::function<Page(const Page&)>& read) {
  const CacheKey key = key_.with(fmt::format("page {}", page.number));
  const auto recall = [&] {
    const auto cached = workshop.cache.find(key);
    if (cached) page = cached->pages.at(0);
    return cached != nullptr;
  };
  if (recall()) return true;
  if (!urgent && out_of_time()) return false;
  if (control_.before_slow_work) control_.before_slow_work();

  const auto same_page =
      workshop.cache.enabled() ? workshop.pages_in_flight[key.text] : std::make_shared<Turnstile>(1);
  const Turnstile::Pass only_reader(*same_page, control_.stop);
  if (recall()) return true;
  const Turnstile::Pass turn(workshop.slow_pages, control_.stop);
  if (!urgent && out_of_time()) return false;
  try {
    page = read(page);
    if (is_complete(page)) workshop.cache.keep(key, std::make_shared<Document>(Document{.pages = {page}}));
  } catch (const Error& error) {
    note_failure(page, error);
  }
  return true;
}

void Job::note_failure(Page& page, const Error& error) {
  if (error.fault() == Fault::cancelled) throw Error(error);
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
