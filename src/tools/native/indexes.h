#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "query/search.h"
#include "query/verify.h"

namespace bifolio::tools {

// What search and verify derive from a document. Each half is built on first use, from any thread.
class Indexes {
 public:
  explicit Indexes(const Document& document) : segments(query::segments_of(document)) {}

  const query::TermIndex& terms();
  const query::Skeleton& skeleton();

  const std::vector<query::Segment> segments;

 private:
  std::mutex mutex_;
  std::optional<query::TermIndex> terms_;
  std::optional<query::Skeleton> skeleton_;
};

// They point into the document, so the caller keeps it alive. Those of the documents in the engine's
// cache are kept too, up to as many bytes as that cache may hold.
std::shared_ptr<Indexes> indexes_of(const std::shared_ptr<const Document>& document);

}  // namespace bifolio::tools
