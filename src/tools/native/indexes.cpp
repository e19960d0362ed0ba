#include "tools/native/indexes.h"

#include <fmt/format.h>

#include "engine/lru.h"
#include "model/limits.h"

namespace bifolio::tools {
namespace {

struct Kept {
  std::weak_ptr<const Document> document;
  std::shared_ptr<Indexes> indexes;
};

// With both halves built. The segments and the skeleton each copy the text, and a term stands for a few
// bytes.
std::size_t bytes_of(const Indexes& indexes) {
  constexpr std::size_t kTextPerTerm = 4;  // Between a CJK character and a word.
  std::size_t bytes = sizeof indexes;
  for (const query::Segment& segment : indexes.segments) {
    const std::size_t text = segment.text.plain.size();
    bytes += sizeof segment + segment.stretches.size() * sizeof(query::Stretch) +
             segment.text.spans.size() * sizeof(StyledSpan) + sizeof(query::Snippet) + 2 * text +
             text / kTextPerTerm * sizeof(query::Term);
  }
  return bytes;
}

}  // namespace

const query::TermIndex& Indexes::terms() {
  const std::scoped_lock lock(mutex_);
  return terms_ ? *terms_ : terms_.emplace(segments);
}

const query::Skeleton& Indexes::skeleton() {
  const std::scoped_lock lock(mutex_);
  return skeleton_ ? *skeleton_ : skeleton_.emplace(segments);
}

std::shared_ptr<Indexes> indexes_of(const std::shared_ptr<const Document>& document) {
  static engine::Lru<Kept> kept(limits::kMemoryCacheBytes);
  const std::string address = fmt::format("{}", fmt::ptr(document.get()));
  // A document that has gone may have left its address to another.
  if (const auto found = kept.find(address); found && found->document.lock() == document)
    return found->indexes;
  auto indexes = std::make_shared<Indexes>(*document);
  const bool is_cached = document.use_count() > 1;
  if (is_cached) kept.keep(address, {document, indexes}, bytes_of(*indexes));
  return indexes;
}

}  // namespace bifolio::tools
