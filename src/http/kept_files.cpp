#include "http/kept_files.h"

#include <algorithm>

#include "model/error.h"

namespace bifolio::http {

void KeptFiles::keep(std::string name, input::Source source, Time now) {
  const std::scoped_lock lock(mutex_);
  entries_.push_front({std::move(name), std::move(source), now});
  std::size_t files = 0, bytes = 0;
  const auto is_past_bounds = [&](const Entry& entry) {
    bytes += entry.source.file->size();
    return ++files > kMostFiles || bytes > kMostBytes;
  };
  entries_.erase(std::ranges::find_if(entries_, is_past_bounds), entries_.end());
}

input::Source KeptFiles::find(std::string_view name, Time now) {
  const std::scoped_lock lock(mutex_);
  const auto entry = std::ranges::find(entries_, name, &Entry::name);
  if (entry == entries_.end())
    fail(ErrorCode::not_found, "this server does not hold that file; send it again");
  entry->used = now;
  entries_.splice(entries_.begin(), entries_, entry);
  return entry->source;
}

void KeptFiles::expire(Time now) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_, [&](const Entry& entry) { return now - entry.used > kLifetime; });
}

}  // namespace bifolio::http
