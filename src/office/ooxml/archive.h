#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct zip;

namespace bifolio::office {

// A ZIP file in memory. Names match in any case. All reads together stay within the limit on unzipped bytes.
class Archive {
 public:
  // `bytes` must outlive the archive. Fails with `damaged`, `password` or `too_large`.
  explicit Archive(std::string_view bytes);

  bool has(std::string_view name) const;
  // Both fail with `damaged` when there is no such entry.
  std::string read(std::string_view name);
  void read_in_chunks(std::string_view name, const std::function<void(std::string_view)>& take);

 private:
  struct Entry {
    std::uint64_t index = 0, size = 0;
  };
  const Entry& entry(std::string_view name) const;

  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::unordered_map<std::string, Entry> entries_;
  std::size_t unzipped_ = 0;
};

}  // namespace bifolio::office
