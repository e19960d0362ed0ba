#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <sys/mman.h>

#include "input/file.h"
#include "model/error.h"

namespace bifolio::engine {

// A file seen as memory. Only workers map files: one that shrinks meanwhile kills whoever reads it.
class Mapping {
 public:
  // What is written to a `scratch` mapping does not reach the file.
  enum Access : std::uint8_t { read_only, writable, scratch };

  explicit Mapping(const input::File& file, Access access = read_only)
      : size_(file.size()),
        start_(mmap(nullptr, size_, access == read_only ? PROT_READ : PROT_READ | PROT_WRITE,
                    access == scratch ? MAP_PRIVATE | MAP_NORESERVE : MAP_SHARED, file.descriptor(), 0)) {
    if (start_ == MAP_FAILED) fail(ErrorCode::io, "cannot read the file: {}", input::system_reason());
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(start_, size_); }

  std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }
  std::span<char> writable_bytes() const { return {static_cast<char*>(start_), size_}; }
  std::uint8_t* data() const { return static_cast<std::uint8_t*>(start_); }

 private:
  std::size_t size_;
  void* start_;
};

}  // namespace bifolio::engine
