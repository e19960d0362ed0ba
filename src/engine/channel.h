#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <variant>
#include <vector>

#include "engine/wire.h"
#include "input/file.h"
#include "model/error.h"

namespace bifolio::engine {

struct Failure {
  ErrorCode code = ErrorCode::internal;
  std::string message;
};

template <class T>
using Outcome = std::variant<Failure, T>;

template <class T>
T value_of(Outcome<T> outcome) {
  if (const auto* failure = std::get_if<Failure>(&outcome)) throw Error(failure->code, failure->message);
  return std::get<T>(std::move(outcome));
}

// Runs `work`, keeping a failure as a value that can be sent.
template <class Work>
Outcome<std::invoke_result_t<Work>> attempt(const Work& work) {
  try {
    return work();
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    return Failure{error.code(), error.what()};
  }
}

// One end of a connection between two processes, which carries values and open files. Values stream through
// a small buffer, so a huge one is never held twice. Fails with `crashed` once the other end has gone.
class Channel {
 public:
  explicit Channel(input::File socket) : socket_(std::move(socket)) {}
  static std::pair<input::File, input::File> socket_pair();

  void send(const auto& value, std::span<const int> files = {}) {
    outgoing_files_.assign(files.begin(), files.end());
    wire::put(*this, value);
    flush();
  }

  template <class T>
  T receive() {
    T value;
    wire::get(*this, value);
    return value;
  }

  // From now on, fails with `timeout` if the other end stalls this long in the middle of a value.
  void limit_stalls(std::chrono::seconds patience) const;

  // The next of the files that came with the values received so far.
  input::File take_file();

  // Whether something arrives, or the other end goes, within the time. Fails with `cancelled` on a stop.
  bool wait(std::chrono::milliseconds patience, const std::stop_token& stop = {}) const;

  // For `wire`.
  void write(const void* data, std::size_t size) {
    if (outgoing_.size() + size > kBufferBytes) flush();
    outgoing_.append(static_cast<const char*>(data), size);
  }
  void read(void* data, std::size_t size) {
    auto* target = static_cast<char*>(data);
    for (std::size_t done = 0; done < size;) {
      if (unread_.empty()) refill();
      const std::size_t count = unread_.copy(target + done, size - done);
      unread_.remove_prefix(count);
      done += count;
    }
  }

 private:
  static constexpr std::size_t kBufferBytes = 65536;

  void flush();
  void refill();

  input::File socket_;
  std::string outgoing_;
  std::vector<int> outgoing_files_;
  std::vector<char> incoming_ = std::vector<char>(kBufferBytes);
  std::string_view unread_;
  std::deque<input::File> incoming_files_;
};

}  // namespace bifolio::engine
