#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "engine/control.h"
#include "engine/fair_semaphore.h"
#include "engine/messages.h"
#include "engine/process.h"

namespace bifolio::engine {

// The serving side of the one vision process, which starts on first need. When it crashes, every request in
// flight is tried again alone, so that only the picture that caused it fails.
class VisionClient {
 public:
  explicit VisionClient(OcrSettings settings);
  ~VisionClient();

  template <class Request>
  Request::Reply ask(const Request& request, const input::File& file, const Control& control) {
    Outcome<typename Request::Reply> outcome;
    converse(request, file, control, [&](Channel& channel) { wire::get(channel, outcome); });
    return value_of(std::move(outcome));
  }

  // How many pictures keep every core busy: one more than the cores, to cover decoding and layout.
  int lanes() const { return settings_.threads + 1; }

 private:
  class Server;

  void converse(const VisionRequest& request, const input::File& file, const Control& control,
                const std::function<void(Channel&)>& receive);
  std::shared_ptr<Server> running_server();

  OcrSettings settings_;
  // Twice the lanes that pages take for OCR, so that a look at a page does not wait for them.
  FairSemaphore in_flight_{2 * lanes()};
  std::mutex mutex_;
  std::shared_ptr<Server> server_;
};

}  // namespace bifolio::engine
