#include "pdf/pictures.h"

namespace bifolio::pdf {

std::vector<Unread> find_unread_pictures(const LoadedPage& page, const Scene& scene,
                                         std::span<const Run> runs) {
  if (!runs.empty() || scene.images.empty()) return {};
  return {{Unread::Cause::scan, page.bounds(), std::ranges::max(scene.images, {}, [](const Image& image) {
                                                 return image.box.area();
                                               }).pixels_per_point}};
}

}  // namespace bifolio::pdf
