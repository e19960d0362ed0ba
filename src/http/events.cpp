#include "http/events.h"

#include <mutex>

#include "http/responses.h"
#include "http/ticker.h"
#include "tools/nextpdf/connect.h"

namespace bifolio::http {
namespace {

// Sends `filler` now and then, between the pieces that `produce` writes from any thread.
Response kept_alive(std::string type, std::string_view filler, std::function<void(const Write&)> produce) {
  static constexpr std::chrono::seconds kInterval{10};
  Response response{.content_type = std::move(type), .headers = {{"X-Accel-Buffering", "no"}}};
  response.stream = [filler, produce = std::move(produce)](const Write& write) {
    std::mutex mutex;
    const Write write_whole = [&](std::string_view bytes) {
      const std::scoped_lock lock(mutex);
      if (!bytes.empty()) write(bytes);
    };
    const std::jthread keeper = every(kInterval, [&] { write_whole(filler); });
    produce(write_whole);
  };
  return response;
}

}  // namespace

bool accepts_events(const Request& request) {
  return request.header("accept").value_or("").contains("text/event-stream");
}

Response event_stream(std::function<void(const SendEvent&)> produce) {
  return kept_alive("text/event-stream", ": working\n\n", [produce = std::move(produce)](const Write& write) {
    const SendEvent send = [&](std::string_view name, const tools::Json& data) {
      write(fmt::format("event: {}\ndata: {}\n\n", name, tools::compact(data)));
    };
    try {
      produce(send);
    } catch (const std::exception& exception) {
      send("error", tools::nextpdf::refusal(as_error(exception)).body);
    }
  });
}

Response late_json(std::function<std::string()> produce) {
  return kept_alive("application/json", "\n", [produce = std::move(produce)](const Write& write) {
    try {
      write(produce());
    } catch (const std::exception& exception) {
      write(error_response(as_error(exception)).body);
    }
  });
}

}  // namespace bifolio::http
