#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/fair_semaphore.h"
#include "engine/messages.h"
#include "engine/process.h"

namespace bifolio::engine {

// The reader processes. One that crashes, overruns or is cancelled is killed, and another starts on demand.
class ReaderPool {
 public:
  ReaderPool(int jobs, std::chrono::seconds page_time)
      : page_time_(page_time), pages_(jobs), office_files_(jobs), conversions_(jobs) {}

  template <class Request>
  Request::Reply ask(const Request& request, const std::vector<int>& files, const std::stop_token& stop) {
    Outcome<typename Request::Reply> outcome;
    converse(request, files, 1, stop, [&](Channel& channel) {
      wire::get(channel, outcome);
      return true;
    });
    return value_of(std::move(outcome));
  }

  // Sends the request, and calls `receive` as each of its replies arrives, for as long as that returns true.
  // Fails when the worker is lost.
  void converse(const ReaderRequest& request, const std::vector<int>& files, std::size_t replies,
                const std::stop_token& stop, const std::function<bool(Channel&)>& receive);

 private:
  struct Reader {
    Process process{kReaderProgram};
    std::uint64_t last_pdf = 0;
  };

  std::unique_ptr<Reader> take(std::uint64_t pdf);

  std::chrono::seconds page_time_;
  // A page takes milliseconds, a large Office file seconds and LibreOffice minutes, so each queues apart.
  FairSemaphore pages_, office_files_, conversions_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Reader>> idle_;
};

}  // namespace bifolio::engine
