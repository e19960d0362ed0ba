// MCP's Streamable HTTP transport. The server keeps no sessions, so any replica can answer any request. A
// legacy client still gets a session id, whose one use is to tie its cancellations to its calls.
#include <algorithm>
#include <future>
#include <memory>
#include <random>

#include "http/events.h"
#include "http/routes.h"

namespace bifolio::http {
namespace {

// A message this short is read even when the queue is full: it may be a cancellation, a ping or a listing.
constexpr std::size_t kSmallBytes = 64 << 10;

// Hosts and proxies wait 60 s for a first byte. Tools aim to answer within `limits::kReplyTime`.
constexpr std::chrono::seconds kSilence{50};

std::string new_session_id() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::string client_of(const Visit& visit) {
  const auto session = visit.request.header("mcp-session-id");
  return session ? fmt::format("{} {}", visit.key.value_or(0), *session) : "";
}

std::optional<mcp::Json> finish(Visit& visit, mcp::Task task, const mcp::Server::Notify& notify) {
  const std::vector<mcp::Call>& calls = task.exchange.calls;
  const std::string tool = calls.size() == 1 ? calls.front().tool->name : "";
  // Only a modern client cancels by hanging up.
  const std::stop_token stop = calls.empty() ? std::stop_token() : visit.watch(calls.front().modern);
  mcp::Outcome outcome = visit.service.mcp.finish(std::move(task), stop, notify);
  if (!tool.empty()) {
    visit.detail += fmt::format(" tool={} outcome={}", tool,
                                !outcome.response     ? "cancelled"
                                : outcome.tool_failed ? "error"
                                                      : "ok");
    if (outcome.response) visit.service.metrics.count_call(tool, outcome.tool_failed);
  }
  return std::move(outcome.response);
}

void ignore(const mcp::Json& /*notification*/) {}

bool has_notifications(const mcp::Exchange& exchange) {
  const auto wants_progress = [](const mcp::Call& call) { return !call.progress_token.is_null(); };
  return !exchange.notifications.empty() || std::ranges::any_of(exchange.calls, wants_progress);
}

Response notifying(Visit& visit, mcp::Task task) {
  return event_stream([&visit, held = std::make_shared<mcp::Task>(std::move(task))](const SendEvent& send) {
    const auto notify = [&](const mcp::Json& message) { send("message", message); };
    if (const auto answer = finish(visit, std::move(*held), notify)) notify(*answer);
  });
}

// Plain JSON where it can be, since the Python client refuses an event above 1 MiB.
Response patient(Visit& visit, mcp::Task task) {
  const std::shared_future answer =
      std::async(std::launch::async, finish, std::ref(visit), std::move(task), ignore).share();
  if (answer.wait_for(kSilence) == std::future_status::ready && answer.get())
    return json_response(*answer.get());
  return event_stream([answer](const SendEvent& send) {
    if (answer.get()) send("message", *answer.get());
  });
}

Response handle(Visit& visit) {
  const Request& request = visit.request;
  if (!request.length || *request.length > kSmallBytes) {
    if (auto refusal = visit.take_place()) return *refusal;
  }
  mcp::Task task =
      visit.service.mcp.accept(request.read_body(), client_of(visit),
                               mcp::Headers{request.header("mcp-protocol-version"),
                                            request.header("mcp-method"), request.header("mcp-name")});
  const mcp::Exchange& exchange = task.exchange;
  if (!exchange.method.empty()) visit.detail = "rpc=" + exchange.method;
  if (!exchange.calls.empty()) {
    if (auto refusal = visit.admit(std::ssize(exchange.calls))) return *refusal;
  }

  if (accepts_events(request) && has_notifications(exchange)) return notifying(visit, std::move(task));
  if (accepts_events(request) && !exchange.calls.empty()) return patient(visit, std::move(task));

  const int status = exchange.status;
  const bool is_handshake = exchange.is_handshake;
  const auto answer = finish(visit, std::move(task), ignore);
  Response response = answer ? json_response(*answer, status) : Response{.status = 202};
  if (is_handshake) response.headers["Mcp-Session-Id"] = new_session_id();
  return response;
}

}  // namespace

Route mcp_route() {
  return {"POST", "/mcp", Access::keyed, "A Model Context Protocol message", handle, {{"type", "object"}}};
}

}  // namespace bifolio::http
