#include "http/server.h"

#include <csignal>

#include "http/listener.h"
#include "http/origin_policy.h"
#include "http/router.h"

namespace bifolio::http {
namespace {

// Kubernetes sends SIGKILL 30 s after SIGTERM.
constexpr std::chrono::seconds kDrainTime{25};
constexpr std::chrono::milliseconds kSignalInterval{50};

std::atomic<int> signals_received;

void count_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { ++signals_received; };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

void drain(Service& service) {
  service.draining = true;
  log_line(fmt::format("shutting down, with {} requests in progress", service.in_progress.load()));
  const auto deadline = Clock::now() + kDrainTime;
  while (service.in_progress > 0 && signals_received == 1 && Clock::now() < deadline) {
    std::this_thread::sleep_for(kSignalInterval);
  }
  service.abandon.request_stop();
}

}  // namespace

void serve(const Options& options, engine::Engine& engine, const input::Policy& policy, mcp::Server& mcp) {
  Service service{options, engine, policy, mcp};
  if (!is_loopback(options.host) && service.keys.empty() && !options.no_auth) {
    fail(ErrorCode::bad_argument,
         "other machines could reach {}; set BIFOLIO_API_KEYS, or give --no-auth to let anyone in",
         options.host);
  }
  const Router router(service);
  count_signals();
  const Listener listener(options.host, options.port, std::cref(router));
  log_line(fmt::format("listening on http://{}:{}", bracketed(options.host), listener.port()));
  while (signals_received == 0) {
    std::this_thread::sleep_for(kSignalInterval);
    service.kept_files.expire(Clock::now());
  }
  drain(service);
}

}  // namespace bifolio::http
