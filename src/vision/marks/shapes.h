// Tells check boxes, ticks and signs by their geometry.
#pragma once

#include <string_view>

#include <opencv2/core/mat.hpp>

namespace bifolio::vision {

// Each takes the smallest picture of some ink that hangs together, which is not 0 on that ink.

// The square of a check box, which a pen's tick may overshoot. Empty if there is none.
cv::Rect frame_in(const cv::Mat& ink, float em);

// What stands in such a frame: "☐" or "☒". Empty if it is solid, as a bullet is.
std::string_view state_of_box(const cv::Mat& framed);

// A dash, a plus or a tick. Empty if it is none of these.
std::string_view sign_in(const cv::Mat& ink, float em);

}  // namespace bifolio::vision
