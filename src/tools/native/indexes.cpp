#include "tools/native/indexes.h"

#include <map>

namespace bifolio::tools {

const query::TermIndex& Indexes::terms() {
  const std::scoped_lock lock(mutex_);
  return terms_ ? *terms_ : terms_.emplace(segments);
}

const query::Skeleton& Indexes::skeleton() {
  const std::scoped_lock lock(mutex_);
  return skeleton_ ? *skeleton_ : skeleton_.emplace(segments);
}

std::shared_ptr<Indexes> indexes_of(const std::shared_ptr<const Document>& document) {
  static std::mutex mutex;
  static std::map<std::weak_ptr<const Document>, std::shared_ptr<Indexes>, std::owner_less<>> kept;
  static std::size_t added = 0;
  {
    const std::scoped_lock lock(mutex);
    if (const auto found = kept.find(document); found != kept.end()) return found->second;
  }
  auto indexes = std::make_shared<Indexes>(*document);
  if (document.use_count() == 1) return indexes;  // No cache holds it.
  const std::scoped_lock lock(mutex);
  // Sweeping at every addition would take quadratic time over a large folder.
  constexpr std::size_t kSweepShare = 16;
  if (++added > kept.size() / kSweepShare) {
    std::erase_if(kept, [](const auto& entry) { return entry.first.expired(); });
    added = 0;
  }
  return kept.try_emplace(document, std::move(indexes)).first->second;
}

}  // namespace bifolio::tools
