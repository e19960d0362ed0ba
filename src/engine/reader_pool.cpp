#include "engine/reader_pool.h"

#include <algorithm>

namespace bifolio::engine {
namespace {

std::uint64_t pdf_of(const ReaderRequest& request) {
  return std::visit(
      [](const auto& asked) -> std::uint64_t {
        if constexpr (requires { asked.pdf; }) return asked.pdf.id;
        return 0;
      },
      request);
}

}  // namespace

void ReaderPool::converse(const ReaderRequest& request, const std::vector<int>& files, std::size_t replies,
                          const std::stop_token& stop, const std::function<bool(Channel&)>& receive) {
  const bool converts =
      std::holds_alternative<ConvertOffice>(request) || std::holds_alternative<PrintOffice>(request);
  const bool is_office = converts || std::holds_alternative<ReadOffice>(request);
  const auto patience = is_office ? limits::kConversionTime + page_time_ : page_time_;
  const FairSemaphore::Permit permit(converts ? conversions_ : is_office ? office_files_ : pages_, stop);

  std::unique_ptr<Reader> reader = take(pdf_of(request));
  Channel& channel = reader->process.channel();
  channel.send(request, files);
  for (std::size_t i = 0; i < replies; ++i) {
    if (!channel.wait(patience, stop))
      fail(ErrorCode::timeout, "reading it took longer than the limit of {} s", patience.count());
    if (!receive(channel)) return;
  }
  reader->last_pdf = pdf_of(request);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(reader));
}

std::unique_ptr<ReaderPool::Reader> ReaderPool::take(std::uint64_t pdf) {
  {
    const std::scoped_lock lock(mutex_);
    // An idle worker has nothing to say, unless it is that it has died.
    std::erase_if(idle_, [](const auto& reader) { return reader->process.channel().wait({}); });
    if (!idle_.empty()) {
      auto chosen = std::ranges::find(idle_, pdf, &Reader::last_pdf);
      if (chosen == idle_.end()) --chosen;
      std::unique_ptr<Reader> reader = std::move(*chosen);
      idle_.erase(chosen);
      return reader;
    }
  }
  auto reader = std::make_unique<Reader>();
  reader->process.channel().limit_stalls(page_time_);
  return reader;
}

}  // namespace bifolio::engine
