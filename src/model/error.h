#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace bifolio {

// What went wrong, for programs. The message says it for people, with the remedy.
enum class Fault {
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

std::string_view name_of(Fault fault);

class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

template <class... Args>
[[noreturn]] void fail(Fault fault, fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fault, fmt::format(message, std::forward<Args>(args)...));
}

// Any exception as an Error: a library's own become `internal`, and lack of memory `too_large`.
Error as_error(const std::exception& exception);

}  // namespace bifolio
