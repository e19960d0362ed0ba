#include "http/service.h"

#include <array>
#include <cstdio>
#include <ctime>
#include <random>

#include "http/ticker.h"

namespace bifolio::http {
namespace {

constexpr std::chrono::milliseconds kWatchInterval{50};

// A scan holds its place for minutes and a text PDF for milliseconds, so one place in this many is not for
// scans.
constexpr int kShareForQuickWork = 4;

Response retry_after(Response response, std::chrono::seconds wait) {
  response.headers["Retry-After"] = fmt::to_string(wait.count());
  return response;
}

Response busy(std::string_view message) {
  return retry_after(error_response(503, "busy", message), std::chrono::seconds(1));
}

}  // namespace

RequestContext::~RequestContext() {
  if (has_place_) --service.in_progress;
  if (has_slow_place_ == true) --service.in_slow_work;
  const std::chrono::duration<double> taken = Clock::now() - started_;
  service.metrics.count_request(route, status, taken.count());
  log_line(fmt::format("peer={} key={} method={} route={} status={} ms={:.1f}{}{}", request.peer,
                       key ? service.keys.name_of(*key) : "-", request.method, route, status,
                       taken / std::chrono::milliseconds(1), detail.empty() ? "" : " ", detail));
}

std::optional<Response> RequestContext::take_place() {
  if (has_place_) return std::nullopt;
  // Counting before looking means that shutdown never misses a request that it has let in.
  has_place_ = ++service.in_progress <= service.options.max_requests && !service.draining;
  if (has_place_) return std::nullopt;
  --service.in_progress;
  if (service.draining) return busy("the server is shutting down");
  return busy(fmt::format("{} requests are in progress already; try again shortly, or raise --max-requests",
                          service.options.max_requests));
}

void RequestContext::take_slow_place() {
  const int places = service.options.max_requests - service.options.max_requests / kShareForQuickWork;
  std::call_once(slow_place_asked_, [&] {
    has_slow_place_ = ++service.in_slow_work <= places;
    if (has_slow_place_ == false) --service.in_slow_work;
  });
  if (has_slow_place_ == true) return;
  fail(ErrorCode::unavailable,
       "{} requests are waiting for OCR or LibreOffice already; try again shortly, or raise --max-requests",
       places);
}

Response RequestContext::refusal_for(const Error& error) const {
  return has_slow_place_ == false ? busy(error.what()) : error_response(error);
}

std::optional<Response> RequestContext::admit(long calls) {
  if (auto refusal = take_place()) return refusal;
  const auto wait = key ? service.keys.charge(*key, calls, Clock::now()) : std::nullopt;
  if (!wait) return std::nullopt;
  const std::string message = fmt::format("this key has used its quota; try again in {} s", wait->count());
  return retry_after(error_response(429, "quota/exceeded", message), *wait);
}

engine::Control RequestContext::watch(bool until_client_leaves, std::optional<Clock::time_point> deadline) {
  const auto check = [=, this] {
    if (service.abandon.stop_requested() || (deadline && Clock::now() >= *deadline) ||
        (until_client_leaves && request.has_left())) {
      stop_.request_stop();
    }
  };
  check();
  watcher_ = every(kWatchInterval, check);
  return {.stop = stop_.get_token(), .before_slow_work = [this] { take_slow_place(); }};
}

std::string unguessable_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

void log_line(std::string_view text) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%FT%TZ", gmtime_r(&now, &parts));
  std::fputs(fmt::format("{} {}\n", stamp.data(), text).c_str(), stderr);
}

}  // namespace bifolio::http
