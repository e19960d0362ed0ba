#include "mcp/server.h"

#include <chrono>

#include "model/limits.h"

namespace bifolio::mcp {
namespace {

using Clock = std::chrono::steady_clock;

// Text pages finish in milliseconds, which is more often than any client wants to hear.
constexpr std::chrono::milliseconds kProgressInterval{100};

// The protocol wants one number that always rises, while a call may count a download, then the pages of one
// file, then those of another. Each new count is stacked on the last.
class ProgressStream {
 public:
  ProgressStream(Json token, Server::Notify notify) : token_(std::move(token)), notify_(std::move(notify)) {}

  void report(const engine::Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (progress.message != previous_.message || progress.done < previous_.done) base_ += previous_.done;
    previous_ = progress;
    const double value = base_ + progress.done;
    const bool is_due = progress.done == progress.total || Clock::now() - sent_at_ >= kProgressInterval;
    if (value <= sent_ || !is_due) return;
    sent_ = value;
    sent_at_ = Clock::now();

    Json params = {{"progressToken", token_}, {"progress", value}};
    if (progress.total > 0) params["total"] = base_ + progress.total;
    if (!progress.message.empty()) params["message"] = progress.message;
    notify_({{"jsonrpc", "2.0"}, {"method", "notifications/progress"}, {"params", std::move(params)}});
  }

 private:
  Json token_;
  Server::Notify notify_;
  std::mutex mutex_;  // A tool may read several files at once.
  engine::Progress previous_;
  double base_ = 0, sent_ = -1;
  Clock::time_point sent_at_;
};

std::string key_of(std::string_view client, const Json& id) {
  return fmt::format("{} {}", client, tools::compact(id));
}

}  // namespace

Server::Server(std::vector<tools::Tool> tools, engine::Engine& engine, const input::SourceResolver& resolver)
    : tools_(std::move(tools)), engine_(engine), resolver_(resolver) {}

Task Server::accept(std::string_view text, std::string_view client, const std::optional<Headers>& headers) {
  Task task{interpret(text, tools_, headers)};
  const std::scoped_lock lock(mutex_);
  std::erase_if(running_, [](const auto& entry) { return entry.second.expired(); });
  for (const Call& call : task.exchange.calls) {
    task.stops.push_back(std::make_shared<std::stop_source>());
    if (!client.empty()) running_[key_of(client, call.id)] = task.stops.back();
  }
  for (const Json& id : task.exchange.cancelled_ids) {
    const auto found = running_.find(key_of(client, id));
    if (const auto source = found == running_.end() ? nullptr : found->second.lock()) source->request_stop();
  }
  return task;
}

Outcome Server::finish(Task task, const engine::Control& control, const Notify& notify) const {
  Exchange& exchange = task.exchange;
  Outcome outcome;
  for (const Json& notification : exchange.notifications) notify(notification);

  for (std::size_t i = 0; i < exchange.calls.size(); ++i) {
    const Call& call = exchange.calls[i];
    std::stop_source& source = *task.stops[i];
    const std::stop_callback follow(control.stop, [&] { source.request_stop(); });
    if (source.stop_requested()) continue;

    ProgressStream progress(call.progress_token, notify);
    tools::Context context{engine_, resolver_, control};
    context.control.stop = source.get_token();
    context.control.deadline = Clock::now() + limits::kReplyTime;
    if (!call.progress_token.is_null()) {
      context.control.progress = [&](const engine::Progress& step) {
        if (!source.stop_requested()) progress.report(step);
      };
    }
    try {
      tools::Reply reply = tools::call(*call.tool, call.arguments, context);
      outcome.tool_failed |= reply.is_error;
      if (!source.stop_requested()) exchange.responses.push_back(response_to(call, std::move(reply)));
    } catch (const Error& error) {
      if (error.code() != ErrorCode::cancelled) throw;
    }
  }

  if (exchange.responses.empty()) return outcome;
  outcome.response.emplace(exchange.is_batch ? Json(std::move(exchange.responses))
                                             : std::move(exchange.responses.front()));
  return outcome;
}

}  // namespace bifolio::mcp
