#include "http/service.h"

#include <condition_variable>
#include <cstdio>
#include <ctime>

#include "tools/nextpdf/connect.h"

namespace bifolio::http {
namespace {

constexpr std::chrono::milliseconds kWatchInterval{50};

Response retry_after(Response response, std::chrono::seconds wait) {
  response.headers["Retry-After"] = fmt::to_string(wait.count());
  return response;
}

}  // namespace

Visit::~Visit() {
  if (has_place_) --service.in_progress;
  const std::chrono::duration<double> taken = Clock::now() - started_;
  service.metrics.count_request(route, status, taken.count());
  log_line(fmt::format("peer={} key={} method={} route={} status={} ms={:.1f}{}{}", request.peer,
                       key ? service.keys.name_of(*key) : "-", request.method, route, status,
                       taken / std::chrono::milliseconds(1), detail.empty() ? "" : " ", detail));
}

std::optional<Response> Visit::take_place() {
  if (has_place_) return std::nullopt;
  // Counting before looking means that shutdown never misses a request that it has let in.
  has_place_ = ++service.in_progress <= service.options.max_requests && !service.draining;
  if (has_place_) return std::nullopt;
  --service.in_progress;
  const std::string message =
      service.draining
          ? "the server is shutting down"
          : fmt::format("{} requests are in progress already; try again shortly, or raise --max-requests",
                        service.options.max_requests);
  return retry_after(error_response(503, "busy", message), std::chrono::seconds(1));
}

std::optional<Response> Visit::admit(long calls) {
  if (auto refusal = take_place()) return refusal;
  const auto wait = key ? service.keys.charge(*key, calls, Clock::now()) : std::nullopt;
  if (!wait) return std::nullopt;
  const std::string message = fmt::format("this key has used its quota; try again in {} s", wait->count());
  return retry_after(error_response(429, "quota/exceeded", message), *wait);
}

std::stop_token Visit::watch(bool until_client_leaves, std::optional<Clock::time_point> deadline) {
  const auto check = [=, this] {
    if (service.abandon.stop_requested() || (deadline && Clock::now() >= *deadline) ||
        (until_client_leaves && request.has_left())) {
      stop_.request_stop();
    }
  };
  check();
  watcher_ = every(kWatchInterval, check);
  return stop_.get_token();
}

std::jthread every(std::chrono::milliseconds interval, std::function<void()> tick) {
  return std::jthread([interval, tick = std::move(tick)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    while (!sleeper.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) tick();
  });
}

Response json_response(const tools::Json& body, int status) {
  return {status, "application/json", tools::compact(body)};
}

Response error_response(int status, std::string_view code, std::string_view message) {
  return json_response(tools::nextpdf::refusal(status, code, message).body, status);
}

Response error_response(const Error& error) {
  const tools::nextpdf::Answer answer = tools::nextpdf::refusal(error);
  return json_response(answer.body, answer.status);
}

void log_line(std::string_view text) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%FT%TZ", gmtime_r(&now, &parts));
  std::fputs(fmt::format("{} {}\n", stamp.data(), text).c_str(), stderr);
}

}  // namespace bifolio::http
