#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/lru.h"
#include "engine/settings.h"
#include "input/file.h"
#include "model/document.h"

namespace bifolio::engine {

struct CacheKey {
  std::string text;     // Everything about the content and the request that the result depends on.
  bool secret = false;  // The result must not reach the disk.

  CacheKey with(std::string_view detail) const { return {text + '|' + std::string(detail), secret}; }
};

// Results, in memory and on disk. Nothing here ever fails: a damaged entry is a miss, and a full disk keeps
// nothing.
class Cache {
 public:
  explicit Cache(const Settings& settings);

  bool enabled() const { return in_memory_ || on_disk_; }

  // The file's SHA-256, remembered for as long as the file is unchanged.
  std::string digest(const input::File& file);

  std::shared_ptr<const Document> find(const CacheKey& key);
  void keep(const CacheKey& key, const std::shared_ptr<const Document>& document);

 private:
  std::filesystem::path entry_path(const CacheKey& key);
  void trim() const;

  bool in_memory_, on_disk_;
  Lru<std::shared_ptr<const Document>> documents_;
  Lru<std::string> digests_;
  std::string settings_;
  std::once_flag prepared_;
  std::filesystem::path folder_;  // Empty when it cannot be used.
  std::string build_;
};

}  // namespace bifolio::engine
