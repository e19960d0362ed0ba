#include "engine/engine.h"

#include <algorithm>

#include "engine/charts.h"
#include "engine/parallel.h"
#include "engine/readings.h"
#include "engine/viewing.h"
#include "input/digest.h"

namespace bifolio::engine {
namespace {

// The password is part of the key, so an entry serves only those who could have opened the file. OCR's
// options are not: a result that OCR had no part in serves all of them.
CacheKey key_for(const std::string& digest, const input::Source& source, const ReadOptions& options) {
  const bool locked = !options.password.empty();
  const bool typed_by_name = source.kind == input::Kind::text;
  return {fmt::format("{} {} {} {} {} {}", digest, options.explain, options.ocr == OcrMode::force,
                      options.printed && source.is_office(), locked ? input::sha256(options.password) : "",
                      typed_by_name ? std::filesystem::path(source.name).extension().string() : ""),
          locked};
}

CacheKey with_ocr_options(const CacheKey& key, const ReadOptions& options) {
  return key.with(fmt::format("{} {} {}", std::to_underlying(options.ocr),
                              std::to_underlying(options.recognition.model), options.recognition.language));
}

CacheKey with_pages(const CacheKey& key, const PageSet& pages) {
  std::string ranges;
  for (const auto [first, last] : pages) ranges += fmt::format("{}-{} ", first, last);
  return key.with(ranges);
}

// Without OCR a range is exactly a slice of the whole. With it, the whole has more evidence for its labels,
// and a range is put together again from the cached pages.
std::shared_ptr<const Document> slice_of(const std::shared_ptr<const Document>& whole, const PageSet& pages) {
  const auto has_ocr = [](const Page& page) { return !page.scanned_lines.empty(); };
  if (!whole || std::ranges::any_of(whole->pages, has_ocr)) return nullptr;
  auto slice =
      std::make_shared<Document>(whole->format, whole->sha256, whole->title, whole->unit, whole->paging,
                                 whole->page_count, std::vector<Page>{}, whole->bookmarks, whole->notices);
  for (const int number : page_numbers(pages, whole->page_count))
    if (const Page* page = find_page(*whole, number)) slice->pages.push_back(*page);
  return slice;
}

std::shared_ptr<const Document> recall(Cache& cache, const CacheKey& key, const PageSet& pages) {
  if (auto cached = cache.find(with_pages(key, pages))) return cached;
  return pages.empty() ? nullptr : slice_of(cache.find(with_pages(key, {})), pages);
}

Document read_by_kind(Job& job) {
  if (job.source.is_office()) return read_office(job);
  Document document = job.source.kind == input::Kind::pdf ? read_pdf(job) : read_image(job);
  if (!job.context.settings.vlm_url.empty()) estimate_charts(job, document);
  return document;
}

}  // namespace

Engine::Engine(Settings settings)
    : settings_(std::move(settings)), context_(std::make_unique<EngineContext>(settings_)) {}

Engine::~Engine() = default;

std::shared_ptr<const Document> Engine::read(const input::Source& source, const ReadOptions& options,
                                             const Control& control) {
  Cache& cache = context_->cache;
  const Watch watch(source, cache, options.hash || cache.enabled());
  const CacheKey key = key_for(watch.sha256(), source, options);
  const CacheKey ocr_key = with_ocr_options(key, options);
  for (const CacheKey& known : {key, ocr_key})
    if (auto cached = recall(cache, known, options.pages)) {
      watch.check();
      return cached;
    }

  const input::Source readable = options.printed ? printed(source, control) : source;
  Job job(*context_, readable, options, control, ocr_key, watch);
  auto document = std::make_shared<Document>(watch.over([&] { return read_by_kind(job); }));
  document->sha256 = watch.sha256();
  const auto has_failed = [](const Page& page) { return has_notice(page, Notice::Kind::failed); };
  if (job.first_failure() && std::ranges::all_of(document->pages, has_failed))
    throw Error(*job.first_failure());
  if (job.clean()) cache.keep(with_pages(job.concerns_ocr ? ocr_key : key, options.pages), document);
  return document;
}

EncodedImage Engine::view(const input::Source& source, const ViewOptions& options, const Control& control) {
  const Watch watch(source, context_->cache, false);
  return watch.over([&] { return view_page(*context_, printed(source, control), options, control); });
}

std::string Engine::digest(const input::Source& source) { return context_->cache.digest(*source.file); }

void Engine::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  in_parallel(count, 2 * settings_.jobs, work);
}

input::Source Engine::printed(const input::Source& source, const Control& control) {
  constexpr std::size_t kDescriptorWeight = limits::kMebibyte;  // Bounds the number of open files too.
  if (!source.is_office()) return source;
  const Watch watch(source, context_->cache, true);
  const std::string key = key_for(watch.sha256(), source, {}).text;
  auto file = context_->printouts.find(key).value_or(nullptr);
  if (!file) {
    if (control.before_slow_work) control.before_slow_work();
    const std::string pdf = watch.over([&] {
      return context_->readers.ask(PrintOffice{source.name, context_->confinement()},
                                   {source.file->descriptor()}, control.stop);
    });
    file = std::make_shared<input::File>(input::File::in_memory(pdf));
    context_->printouts.keep(key, file, pdf.size() + kDescriptorWeight);
  }
  return {source.name, input::Kind::pdf, file};
}

}  // namespace bifolio::engine
