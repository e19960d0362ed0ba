#include "mcp/stdio.h"

#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

#include "input/file.h"
#include "mcp/line_splitter.h"
#include "model/limits.h"

namespace bifolio::mcp {
namespace {

// Calls mostly wait for the engine, which does the scheduling; this only bounds the threads that wait.
constexpr std::size_t kMaxThreads = 64;

// A script that pipes its requests in closes the input straight away, and still wants its answers. A host
// that closes it wants the server gone, and sends a signal after about this long.
constexpr std::chrono::seconds kLastCalls{2};

constexpr std::string_view kOnlyClient = "stdio";

// Moves a standard stream to a private descriptor, so that no library or child can disturb the protocol.
input::File take_over(int stream, int replacement) {
  input::File own(fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (!own || dup2(replacement, stream) < 0) fail(ErrorCode::io, "standard input or output is closed");
  return own;
}

void for_each_line(const input::File& file, LineSplitter::Take take) {
  LineSplitter lines(limits::kRequestBytes, std::move(take));
  std::array<char, 1 << 16> buffer;
  while (true) {
    const ssize_t count = read(file.descriptor(), buffer.data(), buffer.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return lines.end_line();
    lines.add({buffer.data(), static_cast<std::size_t>(count)});
  }
}

// Threads that start when there is work for them, so that an idle server has none.
class LazyThreadPool {
 public:
  using Work = std::function<void(Task, const std::stop_token&)>;

  explicit LazyThreadPool(Work work) : work_(std::move(work)) {}

  ~LazyThreadPool() {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kLastCalls, [&] { return unfinished_ == 0; });
    lock.unlock();
    for (std::jthread& thread : threads_) thread.request_stop();
  }

  void add(Task task) {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(task));
    if (++unfinished_ > threads_.size() && threads_.size() < kMaxThreads) {
      threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
    }
    changed_.notify_all();
  }

 private:
  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !queue_.empty(); })) {
      Task task = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      work_(std::move(task), stop);
      lock.lock();
      --unfinished_;
      changed_.notify_all();
    }
  }

  Work work_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> queue_;
  std::size_t unfinished_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace

void serve_stdio(Server& server) {
  const input::File in = take_over(STDIN_FILENO, input::File(open("/dev/null", O_RDONLY)).descriptor());
  const input::File out = take_over(STDOUT_FILENO, STDERR_FILENO);

  std::mutex writing;
  bool hung_up = false;
  const auto send = [&](const Json& message) {
    const std::string line = tools::compact(message) + '\n';
    const std::scoped_lock lock(writing);
    try {
      if (!hung_up) out.write(line);
    } catch (const Error&) {
      hung_up = true;  // The client has gone, and the end of its input will follow.
    }
  };
  const auto finish = [&](Task task, const std::stop_token& stop) {
    if (const Outcome outcome = server.finish(std::move(task), {.stop = stop}, send); outcome.response) {
      send(*outcome.response);
    }
  };

  LazyThreadPool pool(finish);
  for_each_line(in, [&](std::optional<std::string_view> line) {
    if (!line) {
      return send(
          invalid_request(fmt::format("A message may hold at most {} MiB; give a path or a URL instead",
                                      limits::kRequestBytes / limits::kMebibyte)));
    }
    Task task = server.accept(*line, kOnlyClient);
    if (task.exchange.calls.empty()) return finish(std::move(task), {});
    pool.add(std::move(task));
  });
}

}  // namespace bifolio::mcp
