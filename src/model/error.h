#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace bifolio {

// What went wrong, for programs. The message says it for people, with the remedy.
enum class ErrorCode {
  bad_argument,
  not_found,
  forbidden,    // Refused by the access policy.
  unsupported,  // Not a kind of file that Bifolio reads.
  damaged,
  password,  // Missing or wrong.
  too_large,
  network,
  unavailable,  // A model, LibreOffice or a GPU is needed and missing.
  timeout,
  cancelled,
  crashed,
  io,
  internal,
};

std::string_view name_of(ErrorCode code);

class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(code, fmt::format(message, std::forward<Args>(args)...));
}

// Any exception as an Error: a library's own become `internal`, and lack of memory `too_large`.
Error as_error(const std::exception& exception);

}  // namespace bifolio
