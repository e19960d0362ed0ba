// MCP's Streamable HTTP transport. The server keeps no sessions, so any replica can answer any request. A
// legacy client still gets a session id, whose one use is to tie its cancellations to its calls.
//
// A reply is plain JSON unless there is progress to tell, which only a stream of events can carry. But the
// result is then an event too, and the official Python client throws away one above 1 MiB. So that client
// hears progress only where the result is sure or likely to be small.
#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <memory>

#include "http/events.h"
#include "http/routes.h"

namespace bifolio::http {
namespace {

// A message this short is read even when the queue is full: it may be a cancellation, a ping or a listing.
constexpr std::size_t kSmallBytes = 64 << 10;

// Hosts and proxies wait 60 s for a first byte. Tools aim to answer within `limits::kReplyTime`.
constexpr std::chrono::seconds kSilence{50};

// A dense page is about 30 kB of a result that is not cut to a budget.
constexpr int kPagesInSmallEvent = 32;

std::string client_of(const RequestContext& context) {
  const auto session = context.request.header("mcp-session-id");
  return session ? fmt::format("{} {}", context.key.value_or(0), *session) : "";
}

std::optional<mcp::Json> finish(RequestContext& context, mcp::Task task, const mcp::Server::Notify& notify) {
  const std::vector<mcp::Call>& calls = task.exchange.calls;
  const std::string tool = calls.size() == 1 ? calls.front().tool->name : "";
  // Only a modern client cancels by hanging up.
  const engine::Control control = calls.empty() ? engine::Control() : context.watch(calls.front().modern);
  mcp::Outcome outcome = context.service.mcp.finish(std::move(task), control, notify);
  if (!tool.empty()) {
    context.detail += fmt::format(" tool={} outcome={}", tool,
                                  !outcome.response     ? "cancelled"
                                  : outcome.tool_failed ? "error"
                                                        : "ok");
    if (outcome.response) context.service.metrics.count_call(tool, outcome.tool_failed);
  }
  return std::move(outcome.response);
}

// A task on a thread of its own, whose notifications wait here until the form of the reply is chosen.
class Run {
 public:
  Run(RequestContext& context, mcp::Task task)
      : answer_(std::async(std::launch::async, [this, &context, task = std::move(task)] mutable {
          std::packaged_task<std::optional<mcp::Json>()> work([&] {
            return finish(context, std::move(task), [this](const mcp::Json& message) { post(message); });
          });
          work();  // Holds back a failure, so that the end is posted in any case.
          post(nullptr);
          return work.get_future().get();
        })) {}

  // The next notification, which stays in place. Null once the task has ended, or the time has.
  mcp::Json peek(Clock::time_point until) {
    std::unique_lock lock(mutex_);
    return posted_.wait_until(lock, until, [&] { return !waiting_.empty(); }) ? waiting_.front()
                                                                              : mcp::Json();
  }

  // Null once the task has ended.
  mcp::Json take() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [&] { return !waiting_.empty(); });
    mcp::Json message = std::move(waiting_.front());
    waiting_.pop_front();
    return message;
  }

  // None for a call that was cancelled.
  const std::shared_future<std::optional<mcp::Json>>& answer() const { return answer_; }

 private:
  void post(mcp::Json message) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(message));
    posted_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<mcp::Json> waiting_;
  std::shared_future<std::optional<mcp::Json>> answer_;  // Last, so that its thread ends first.
};

bool has_notifications(const mcp::Exchange& exchange) {
  const auto wants_progress = [](const mcp::Call& call) { return !call.progress_token.is_null(); };
  return !exchange.notifications.empty() || std::ranges::any_of(exchange.calls, wants_progress);
}

bool may_outgrow_an_event(const Request& request, const mcp::Exchange& exchange) {
  const auto is_unbounded = [](const mcp::Call& call) {
    return !call.tool->has_budget || call.arguments.contains("max_tokens");
  };
  return request.header("user-agent").value_or("").starts_with("python-httpx") &&
         std::ranges::any_of(exchange.calls, is_unbounded);
}

bool counts_few_pages(const mcp::Json& progress) {
  return !progress.is_null() && progress["params"].value("total", 0.0) <= kPagesInSmallEvent;
}

Response as_events(std::shared_ptr<Run> run) {
  return event_stream([run = std::move(run)](const SendEvent& send) {
    for (mcp::Json message = run->take(); !message.is_null(); message = run->take()) send("message", message);
    if (const auto& answer = run->answer().get()) send("message", *answer);
  });
}

Response reply_to_calls(RequestContext& context, mcp::Task task) {
  const auto until = Clock::now() + kSilence;
  const bool notifies = has_notifications(task.exchange);
  const bool is_at_risk = may_outgrow_an_event(context.request, task.exchange);
  const auto run = std::make_shared<Run>(context, std::move(task));
  if (notifies && (!is_at_risk || counts_few_pages(run->peek(until)))) return as_events(run);
  if (run->answer().wait_until(until) != std::future_status::ready) {
    return late_json([run] { return run->answer().get().transform(tools::compact).value_or(""); });
  }
  const auto& answer = run->answer().get();
  return answer ? json_response(*answer) : as_events(run);  // Only a stream can end without an answer.
}

Response handle(RequestContext& context) {
  const Request& request = context.request;
  if (!request.length || *request.length > kSmallBytes) {
    if (auto refusal = context.take_place()) return *refusal;
  }
  mcp::Task task =
      context.service.mcp.accept(request.read_body(), client_of(context),
                                 mcp::Headers{request.header("mcp-protocol-version"),
                                              request.header("mcp-method"), request.header("mcp-name")});
  const mcp::Exchange& exchange = task.exchange;
  if (!exchange.method.empty()) context.detail = "rpc=" + exchange.method;
  if (!exchange.calls.empty()) {
    if (auto refusal = context.admit(std::ssize(exchange.calls))) return *refusal;
  }

  if (accepts_events(request) && (!exchange.calls.empty() || !exchange.notifications.empty())) {
    return reply_to_calls(context, std::move(task));
  }

  const int status = exchange.status;
  const bool is_handshake = exchange.is_handshake;
  const auto answer = finish(context, std::move(task), [](const mcp::Json&) {});
  Response response = answer ? json_response(*answer, status) : Response{.status = 202};
  if (is_handshake) response.headers["Mcp-Session-Id"] = unguessable_id();
  return response;
}

}  // namespace

Route mcp_route() {
  return {"POST",
          "/mcp",
          Access::keyed,
          "A Model Context Protocol message",
          handle,
          {{"type", "object"}},
          {},
          {"application/json", "text/event-stream"}};
}

}  // namespace bifolio::http
