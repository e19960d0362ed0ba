#include "weights/hub.h"

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include <fcntl.h>
#include <sys/file.h>

#include "input/digest.h"
#include "input/file.h"
#include "input/http_client.h"
#include "model/error.h"
#include "model/unicode.h"

namespace bifolio::weights {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using input::environment;
using Progress = std::function<void(std::uint64_t)>;

constexpr int kAttempts = 4;  // In a row, without a byte of progress.
constexpr auto kFirstBackoff = 250ms;
constexpr auto kLockPoll = 100ms;

fs::path hub_home() {
  const std::string home = environment("HF_HOME");
  return home.empty() ? input::cache_folder().parent_path() / "huggingface" : fs::path(home);
}

// Where the hub's own client keeps the file, if another program has fetched it.
fs::path in_hub_cache(const Model& model, const RemoteFile& file) {
  const std::string cache = environment("HF_HUB_CACHE");
  std::string folder = "models--" + model.repository;
  folder.replace(folder.find('/'), 1, "--");
  return (cache.empty() ? hub_home() / "hub" : fs::path(cache)) / folder / "snapshots" / model.revision /
         file.path;
}

input::File open_to_read(const fs::path& path) {
  return input::File(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

std::string token() {
  if (const std::string given = environment("HF_TOKEN"); !given.empty()) return std::string(trimmed(given));
  const input::File saved = open_to_read(hub_home() / "token");
  return saved ? std::string(trimmed(saved.read())) : "";
}

bool is_offline() {
  const std::string value = lower_case(environment("HF_HUB_OFFLINE"));
  return value == "1" || value == "on" || value == "yes" || value == "true";
}

std::string url_of(const Model& model, const RemoteFile& file) {
  std::string endpoint = environment("HF_ENDPOINT");
  while (endpoint.ends_with('/')) endpoint.pop_back();
  return fmt::format("{}/{}/resolve/{}/{}", endpoint.empty() ? "https://huggingface.co" : endpoint,
                     model.repository, model.revision, file.path);
}

void pause(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  if (stop.stop_requested()) fail(ErrorCode::cancelled, "The download was cancelled.");
}

input::File open_to_append(const fs::path& path) {
  input::File file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file) fail(ErrorCode::io, "Cannot write {}: {}.", path.string(), input::system_reason());
  return file;
}

// The lock lasts as long as the descriptor, so a process that is killed leaves none behind.
input::File lock_folder(const fs::path& folder, const std::function<void()>& wait) {
  input::File lock = open_to_append(folder / ".lock");
  while (flock(lock.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) wait();
  return lock;
}

// Appends what `part` lacks, or starts it again when the server ignores the range.
void request_rest(const Model& model, const RemoteFile& file, const input::File& part,
                  const Progress& progress, const std::stop_token& stop) {
  constexpr int kPartialContent = 206, kRangePastEnd = 416, kTooManyRequests = 429, kServerError = 500;
  input::HttpRequest request{.url = url_of(model, file),
                             .headers = {"Accept-Encoding: identity"},
                             .bearer_token = token(),
                             .timeout = 0ms,
                             .max_bytes = model.bytes,
                             .stop = stop};
  if (part.size() > 0) request.headers.push_back(fmt::format("Range: bytes={}-", part.size()));
  bool started = false;
  request.receive = [&](const input::HttpResponse& head, std::string_view piece) {
    if (!std::exchange(started, true) && head.status != kPartialContent) part.resize(0);
    part.write(piece);
    progress(part.size());
  };

  input::HttpResponse response = input::send(request);
  if (response.status / 100 == 2 || response.status == kRangePastEnd) return;
  const bool may_pass = response.status == kTooManyRequests || response.status >= kServerError;
  const std::string code = valid_utf8(response.headers["x-error-code"]);
  fail(may_pass ? ErrorCode::network : ErrorCode::unavailable, "The hub answered with HTTP {}{}.",
       response.status, code.empty() ? "" : fmt::format(" ({})", code));
}

void download(const Model& model, const RemoteFile& file, const input::File& part, const Progress& progress,
              const std::stop_token& stop) {
  std::size_t furthest = part.size();
  for (int failures = 0;; pause(kFirstBackoff * (1 << failures), stop)) {
    const bool resumed = part.size() > 0;
    try {
      request_rest(model, file, part, progress, stop);
    } catch (const Error& error) {
      failures = part.size() > furthest ? 0 : failures + 1;
      furthest = std::max(furthest, part.size());
      const bool may_pass = error.code() == ErrorCode::network || error.code() == ErrorCode::timeout;
      if (!may_pass || failures == kAttempts) throw;
      continue;
    }
    if (input::sha256(part) == file.sha256) return;
    // After a resumption, the fault may lie in the bytes that were already here.
    part.resize(0);
    if (!resumed) fail(ErrorCode::damaged, "The download of {} does not have the pinned SHA-256.", file.path);
  }
}

}  // namespace

bool is_intact(const fs::path& path, const RemoteFile& file) {
  const input::File found = open_to_read(path);
  return found && input::sha256(found) == file.sha256;
}

void fetch(const Model& model, const RemoteFile& file, const fs::path& target, const Progress& progress,
           const std::stop_token& stop) {
  if (is_intact(target, file)) return;
  const fs::path shared = in_hub_cache(model, file), part = target.string() + ".part";
  const bool is_shared = is_intact(shared, file);
  if (!is_shared && is_offline()) {
    fail(ErrorCode::unavailable, "It is {}, and HF_HUB_OFFLINE forbids a download.",
         fs::exists(target) ? "damaged" : "not installed");
  }

  fs::create_directories(target.parent_path());
  const input::File lock = lock_folder(target.parent_path(), [&] {
    if (const input::File growing = open_to_read(part)) progress(growing.size());
    pause(kLockPoll, stop);
  });
  if (is_intact(target, file)) return;
  if (is_shared) {
    fs::copy_file(shared, part, fs::copy_options::overwrite_existing);
  } else {
    download(model, file, open_to_append(part), progress, stop);
  }
  fs::rename(part, target);
}

}  // namespace bifolio::weights
