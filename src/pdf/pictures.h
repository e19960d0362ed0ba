#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "pdf/scene.h"

namespace bifolio::pdf {

// Whether a picture holds text, by the hash of its data and its size on the page. Letterheads and slide
// backgrounds come back on every page.
using PictureVerdicts = std::map<std::tuple<std::size_t, float, float>, bool>;

// The page if it is a scan, or else the pictures that hold text which `runs` do not.
std::vector<Unread> find_unread_pictures(const LoadedPage& page, const Scene& scene,
                                         std::span<const Run> runs, PictureVerdicts& verdicts);

}  // namespace bifolio::pdf
