#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "engine/cache.h"
#include "engine/engine.h"
#include "engine/reader_pool.h"
#include "engine/vision_client.h"
#include "engine/watch.h"

namespace bifolio::engine {

// What all reads share.
struct EngineContext {
  explicit EngineContext(const Settings& chosen)
      : settings(chosen), readers(chosen.jobs, chosen.page_time), vision(chosen.ocr), cache(chosen) {}

  office::Confinement confinement() const {
    const bool required = settings.files_are_restricted && !settings.may_convert_unconfined;
    return required ? office::Confinement::required : office::Confinement::wanted;
  }

  const Settings& settings;
  ReaderPool readers;
  VisionClient vision;
  Cache cache;
  // Printing takes seconds, and an agent looks at one page after another.
  Lru<std::shared_ptr<const input::File>> printouts{limits::kMemoryCacheBytes / 4};
  std::atomic<int> running_jobs = 0;
  FairSemaphore slow_pages{vision.lanes()};  // The queue for OCR. A page is drawn only once it has its turn.
  KeyedMutex pages_in_flight;                // Calls that want the same page wait for one reading of it.
};

// One read of one source: its progress, its deadline, and the pages that it could not read.
class Job {
 public:
  Job(EngineContext& context, const input::Source& source, const ReadOptions& options, const Control& control,
      CacheKey key, const Watch& watch);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { --context.running_jobs; }

  EngineContext& context;
  const input::Source& source;
  const ReadOptions& options;
  const Control& control;
  bool concerns_ocr = false;  // Some page has work for OCR, whether or not that is on.

  std::vector<int> source_file() const { return {source.file->descriptor()}; }

  void expect_pages(std::size_t count);
  void page_done();
  bool out_of_time() const;

  // Runs the slow `read` on each page, several at once, unless the cache has its result. A page that fails or
  // that the deadline cuts off keeps what it had, and gets a notice.
  void recognize_each(const std::vector<Page*>& pages, const std::function<Page(const Page&)>& read);

  // Notes the error on the page, unless the read was cancelled or its file has changed. Those end it.
  void note_failure(Page& page, const Error& error);
  void note_pending(Page& page);
  // Tells of a setback that another try might not have.
  void note(Page& page, Notice notice);

  // Whether nothing went wrong that another try could mend.
  bool clean() const { return clean_; }
  const std::optional<Error>& first_failure() const { return first_failure_; }

 private:
  bool recognize(Page& page, bool is_first, const std::function<Page(const Page&)>& read);

  CacheKey key_;
  const Watch& watch_;
  std::mutex mutex_;
  std::atomic<int> done_ = 0;
  std::size_t total_ = 0;
  std::atomic<bool> clean_ = true;
  std::optional<Error> first_failure_;
};

}  // namespace bifolio::engine
