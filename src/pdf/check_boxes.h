#pragma once

#include <span>
#include <vector>

#include "pdf/fields.h"
#include "pdf/scene.h"

namespace bifolio::pdf {

// Finds the check boxes, radio buttons and ticks that are drawn as shapes, where no live field lies. Their
// art is taken out of the scene, and the signs that are typed in them out of `runs`.
std::vector<Field> take_check_boxes(Scene& scene, std::vector<Run>& runs, std::span<const Field> live);

}  // namespace bifolio::pdf
