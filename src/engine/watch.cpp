#include "engine/watch.h"

#include "input/stamp.h"

namespace bifolio::engine {

Watch::Watch(const input::Source& source, Cache& cache, bool hash)
    : source_(source), cache_(cache), sha256_(hash ? cache.digest(*source.file) : "") {}

void Watch::check() const {
  if (source_.stamp.empty()) return;
  struct stat status{};
  const bool same_stamp =
      fstat(source_.file->descriptor(), &status) == 0 && input::stamp_of(status) == source_.stamp;
  // The cache hashes again only a file so fresh that its stamp proves nothing.
  if (!same_stamp || (!sha256_.empty() && cache_.digest(*source_.file) != sha256_))
    fail(ErrorCode::io, "{} changed while it was being read; read it again", source_.name);
}

}  // namespace bifolio::engine
