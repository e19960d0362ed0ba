#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "input/file.h"

namespace bifolio::input {

// Which reader a file goes to. That reader settles the exact format.
enum class Kind { pdf, image, office, text };

// Bytes that have passed the access policy.
struct Source {
  std::string name;  // Safe to show: a path, a URL without its query or credentials, "stdin" or "data".
  Kind kind = Kind::pdf;
  std::shared_ptr<const File> file;
  std::string stamp;  // Of the file as it was opened. Empty for a copy in memory, which cannot change.

  // Plain text counts too: the same reader takes it, and it has no pictures of pages until it is printed.
  bool is_office() const { return kind == Kind::office || kind == Kind::text; }
};

// The kind of file that starts with these bytes.
std::optional<Kind> sniff(std::string_view bytes);

// Types the file by its content. Fails with `unsupported`, `damaged` (when empty) or `too_large`.
Source make_source(std::string name, File file, std::string stamp = {});
Source make_source(std::string name, std::string_view bytes);

}  // namespace bifolio::input
