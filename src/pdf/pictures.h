#pragma once

#include <span>
#include <vector>

#include "pdf/scene.h"

namespace bifolio::pdf {

// The scans, and the pictures that hold text which `runs` do not.
std::vector<Unread> find_unread_pictures(const LoadedPage& page, const Scene& scene,
                                         std::span<const Run> runs);

}  // namespace bifolio::pdf
