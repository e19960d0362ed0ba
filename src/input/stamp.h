#pragma once

#include <string>

#include <sys/stat.h>

namespace bifolio::input {

// Which file this is, and when it was last touched. Writing to a file gives it another stamp, unless the
// write before came within the same tick of the file system's clock.
std::string stamp_of(const struct stat& status);

}  // namespace bifolio::input
