#include "input/stamp.h"

#include <fmt/format.h>

namespace bifolio::input {

std::string stamp_of(const struct stat& status) {
#ifdef __APPLE__
  const timespec written = status.st_mtimespec, changed = status.st_ctimespec;
#else
  const timespec written = status.st_mtim, changed = status.st_ctim;
#endif
  return fmt::format("{} {} {} {}.{} {}.{}", status.st_dev, status.st_ino, status.st_size, written.tv_sec,
                     written.tv_nsec, changed.tv_sec, changed.tv_nsec);
}

}  // namespace bifolio::input
