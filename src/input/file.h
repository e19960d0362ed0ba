#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace bifolio::input {

// Owns an open file descriptor. Descriptors are how bytes reach the worker processes.
class File {
 public:
  File() = default;
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  // A file in memory, which has no name and goes when its last descriptor closes.
  static File in_memory(std::string_view bytes = {});

  int descriptor() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }
  std::size_t size() const;
  void resize(std::size_t size) const;
  void write(std::string_view bytes) const;
  // At most `count` bytes; fewer where the file ends.
  std::string read(std::size_t offset = 0, std::size_t count = std::string::npos) const;

 private:
  int descriptor_ = -1;
};

// Replaces the file in one step, so that a reader or a crash never meets half of it.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

// Bifolio's own folder in the user's cache, which may not exist yet.
std::filesystem::path cache_folder();

// Creates the folder for this user alone. False when that fails, or when it belongs to someone else.
bool make_private_folder(const std::filesystem::path& folder);

// Why the last system call failed.
std::string system_reason();

// The variable's value; empty when it is unset.
std::string environment(const char* name);

}  // namespace bifolio::input
