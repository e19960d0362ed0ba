#pragma once

#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "vision/oriented_rect.h"

namespace bifolio::vision {

struct FoundLine {
  OrientedRect rect;
  // A straight rectangle along most of the line, without an icon, a stain or a raised mark that hangs on it.
  OrientedRect core;
};

// The lines in a detector's map, whose bytes say how likely each pixel is to lie in the middle of one.
std::vector<FoundLine> lines_in(const cv::Mat& likelihood, const Transform& to_picture);

// The angle by which long rectangles typically differ from the nearest axis, in degrees.
float skew_of(std::span<const OrientedRect> rects);

}  // namespace bifolio::vision
