#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "pdf/lettering.h"
#include "pdf/scene.h"

namespace bifolio::pdf {

// The lettering of each picture, by the hash of its data and its size on the page. Letterheads and slide
// backgrounds come back on every page.
using KnownPictures = std::map<std::tuple<std::size_t, float, float>, Lettering>;

struct UnreadPictures {
  // The page if it is a scan, or else the pictures that are there for their words.
  std::vector<Unread> areas;
  bool has_labels = false;  // Another picture, such as a diagram, has many words that are not worth OCR.
};

// Finds the text in pictures that `runs` do not hold.
UnreadPictures find_unread_pictures(const LoadedPage& page, const Scene& scene, std::span<const Run> runs,
                                    KnownPictures& known);

// For a page with neither text nor pictures: all of it, if it looks like text when it is drawn. That finds
// a plotter's stroked letters, and a scan that is painted as a pattern.
std::vector<Unread> find_unread_art(const LoadedPage& page);

}  // namespace bifolio::pdf
