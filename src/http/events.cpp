#include "http/events.h"

#include <mutex>

#include "http/service.h"
#include "tools/nextpdf/connect.h"

namespace bifolio::http {

bool accepts_events(const Request& request) {
  return request.header("accept").value_or("").contains("text/event-stream");
}

Response event_stream(std::function<void(const SendEvent&)> produce) {
  constexpr std::chrono::seconds kKeepAlive{10};
  Response response{.content_type = "text/event-stream", .headers = {{"X-Accel-Buffering", "no"}}};
  response.stream = [produce = std::move(produce), kKeepAlive](const Write& write) {
    std::mutex mutex;
    const auto write_whole = [&](std::string_view bytes) {
      const std::scoped_lock lock(mutex);
      write(bytes);
    };
    const SendEvent send = [&](std::string_view name, const tools::Json& data) {
      write_whole(fmt::format("event: {}\ndata: {}\n\n", name, tools::compact(data)));
    };
    const std::jthread keeper = every(kKeepAlive, [&] { write_whole(": working\n\n"); });
    try {
      produce(send);
    } catch (const std::exception& exception) {
      send("error", tools::nextpdf::refusal(as_error(exception)).body);
    }
  };
  return response;
}

}  // namespace bifolio::http
