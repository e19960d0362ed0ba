#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "model/unicode.h"

namespace bifolio::mcp {

// Finds the lines in bytes that arrive in pieces, and leaves out blank ones.
class LineSplitter {
 public:
  // Gets nothing in place of a line that is too long, as soon as it is.
  using Take = std::function<void(std::optional<std::string_view> line)>;

  LineSplitter(std::size_t longest, Take take) : longest_(longest), take_(std::move(take)) {}

  void add(std::string_view bytes) {
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;
         bytes.remove_prefix(end + 1)) {
      extend(bytes.substr(0, end));
      end_line();
    }
    extend(bytes);
  }

  // The last line needs no line break.
  void end_line() {
    if (!trimmed(line_).empty()) take_(line_);
    release();
    is_skipping_ = false;
  }

 private:
  void extend(std::string_view part) {
    if (is_skipping_) return;
    is_skipping_ = line_.size() + part.size() > longest_;
    if (is_skipping_) {
      release();
      take_(std::nullopt);
    } else {
      line_ += part;
    }
  }

  void release() { std::string().swap(line_); }  // `clear` would keep the memory of the longest line.

  std::size_t longest_;
  Take take_;
  std::string line_;
  bool is_skipping_ = false;
};

}  // namespace bifolio::mcp
